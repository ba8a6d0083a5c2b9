// Text, against bitmaps that the tests get from FreeType themselves.
#include "easel.h"

#include <culet/culet_text.h>

#include <freetype/freetype.h>
#include <freetype/tttables.h>
#include <stdlib.h>
#include <string.h>

enum { PIXELS = 16, STAND_IN = 0xFFFD };

typedef struct desk {
    easel *e;
    culet_font *font;
    FT_Library library;
    FT_Face face;
    int advance, baseline, line_height;
} desk;

static int desk_setup(void **state)
{
    desk *d = *state = calloc(1, sizeof *d);
    assert_non_null(d);
    d->e = easel_open((culet_renderer_desc){0});
    assert_int_equal(culet_font_create(d->e->renderer, &(culet_font_desc){0}, &d->font), CULET_OK);
    assert_false(FT_Init_FreeType(&d->library) || FT_New_Face(d->library, FONT_FILE, 0, &d->face) ||
                 FT_Set_Pixel_Sizes(d->face, 0, PIXELS) ||
                 FT_Load_Char(d->face, ' ', FT_LOAD_TARGET_LIGHT));
    d->advance = (int)(d->face->glyph->advance.x / 64);
    d->baseline = (int)(d->face->size->metrics.ascender / 64);
    d->line_height = (int)(d->face->size->metrics.height / 64);
    return 0;
}

static int desk_teardown(void **state)
{
    desk *d = *state;
    FT_Done_FreeType(d->library);
    culet_font_destroy(d->font);
    easel_close(d->e);
    free(d);
    return 0;
}

#define DESK_TEST(test) cmocka_unit_test_setup_teardown(test, desk_setup, desk_teardown)

// Paints a line with its top left at x, y: one small copy of `look` for each pixel with ink.
static void expect_line_as(desk *d, const uint_least16_t *line, int x, int y,
                           culet_sprite_desc look)
{
    for (; *line; line++, x += d->advance) {
        assert_false(FT_Load_Char(d->face, *line, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT));
        FT_GlyphSlot glyph = d->face->glyph;
        for (int row = 0; row < (int)glyph->bitmap.rows; row++)
            for (int column = 0; column < (int)glyph->bitmap.width; column++) {
                culet_sprite_desc dot = look;
                dot.pivot[0] = (float)-(x + glyph->bitmap_left + column);
                dot.pivot[1] = (float)-(y + d->baseline - glyph->bitmap_top + row);
                dot.color[3] *=
                    (float)glyph->bitmap.buffer[row * glyph->bitmap.pitch + column] / 255;
                if (dot.color[3] > 0)
                    easel_expect(d->e, dot);
            }
    }
}

static void expect_line(desk *d, const uint_least16_t *line, int x, int y)
{
    expect_line_as(d, line, x, y, box(0, 0, 1, 1));
}

static void add(desk *d, culet_text_desc desc, culet_text_sprites *sprites)
{
    culet_error error;
    if (culet_text_add(d->font, d->e->canvas, &desc, sprites, &error) != CULET_OK)
        fail_msg("%s", error.message);
}

static culet_text_metrics measure(culet_font *font, const char *text)
{
    culet_text_metrics metrics;
    assert_int_equal(culet_text_measure(font, text, &metrics, NULL), CULET_OK);
    return metrics;
}

static void text_at_whole_pixels_is_the_fonts_bitmaps(void **state)
{
    desk *d = *state;
    add(d, culet_text_defaults(u8"\uFEFFAg \u00E9\u0416\r\nj\t\u20AC"), NULL);
    expect_line(d, u"Ag \u00E9\u0416", 0, 0);
    expect_line(d, u"j   \u20AC", 0, d->line_height);
    easel_check(d->e);
}

static void measuring_counts_lines_and_ink(void **state)
{
    desk *d = *state;
    culet_text_metrics metrics = measure(d->font, "a\nb c\n");
    assert_true(metrics.size[0] == 3 * d->advance && metrics.size[1] == 3 * d->line_height);
    assert_true(metrics.line_height == d->line_height && metrics.baseline == d->baseline);
    assert_int_equal(metrics.sprite_count, 3);
    metrics = measure(d->font, "");
    assert_true(metrics.size[0] == 0 && metrics.size[1] == d->line_height);
    add(d, culet_text_defaults(""), NULL);
    add(d, culet_text_defaults(" \n"), NULL);
    easel_check(d->e);
}

static void lines_align_in_a_box_that_hangs_from_its_pivot(void **state)
{
    desk *d = *state;
    for (int align = 0; align <= CULET_ALIGN_RIGHT; align++) {
        easel_clear(d->e);
        culet_text_desc text = culet_text_defaults("abc\nde");
        text.align = (culet_align)align;
        memcpy(text.position, (float[]){30, 44}, sizeof text.position);
        memcpy(text.pivot, (float[]){0.25f, 1}, sizeof text.pivot);
        add(d, text, NULL);
        int left = 30 - 3 * d->advance / 4;
        expect_line(d, u"abc", left, 44 - 2 * d->line_height);
        expect_line(d, u"de", left + align * d->advance / 2, 44 - d->line_height);
        easel_check(d->e);
    }
}

static void text_is_tinted_turned_clipped_and_layered(void **state)
{
    desk *d = *state;
    const culet_text_desc text = {.text = "Fun",
                                  .layer = 1,
                                  .position = {40, 6},
                                  .scale = 1,
                                  .rotation = 1.57079633f,
                                  .color = {1, 0.5f, 0.1f, 0.75f},
                                  .clips = true,
                                  .clip = {0, 0, 64, 30}};
    add(d, text, NULL);
    easel_add(d->e, tinted(box(0, 0, WIDTH, 20), 0.2f, 0.2f, 0.6f, 1));
    culet_sprite_desc look = tinted(box(40, 6, 1, 1), 1, 0.5f, 0.1f, 0.75f);
    look.rotation = text.rotation;
    look.clips = true;
    memcpy(look.clip, text.clip, sizeof look.clip);
    expect_line_as(d, u"Fun", 0, 0, look);
    easel_check(d->e);
}

// The red that white ink adds to the picture, and the mean x at which it does.
static void weigh_ink(easel *e, double *weight, double *centre)
{
    easel_render(e);
    double moment = *weight = 0, paper = linear_from_srgb(e->rgba[HEIGHT - 1][WIDTH - 1][0]);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double ink = linear_from_srgb(e->rgba[i / WIDTH][i % WIDTH][0]) - paper;
        assert_true(ink >= 0);
        *weight += ink;
        moment += ink * (i % WIDTH + 0.5);
    }
    *centre = moment / *weight;
}

static void scaled_text_keeps_its_ink_and_has_no_dark_edge(void **state)
{
    desk *d = *state;
    static const float scales[] = {1, 2, 0.5f};
    double weights[3], centres[3];
    for (int i = 0; i < 3; i++) {
        easel_clear(d->e);
        easel_add(d->e, tinted(box(0, 0, WIDTH, HEIGHT), 0.6f, 0.6f, 0.6f, 1));
        culet_text_desc text = culet_text_defaults("HOB");
        text.scale = scales[i];
        add(d, text, NULL);
        weigh_ink(d->e, &weights[i], &centres[i]);
        assert_float_equal((float)(weights[i] / weights[0]) / scales[i] / scales[i], 1, 0.05f);
        assert_float_equal((float)(centres[i] / centres[0]) / scales[i], 1, 0.02f);
    }
}

static void bad_bytes_and_missing_characters_show_a_stand_in(void **state)
{
    desk *d = *state;
    // A stray byte, a character that is cut short, one that the font lacks, and a control.
    add(d, culet_text_defaults("\xFFx\xE2\x82y\xF0\x90\x8C\xB0\x1B"), NULL);
    expect_line(d, (uint_least16_t[]){STAND_IN, 'x', STAND_IN, 'y', STAND_IN, STAND_IN, 0}, 0, 0);
    easel_check(d->e);
    // Overlong forms, a surrogate, one past U+10FFFF, and one cut short by the end.
    assert_int_equal(measure(d->font, "\xC0\xAF\xE0\x80\xAF\xF0\x80\x80\xAF").sprite_count, 9);
    assert_int_equal(measure(d->font, "\xED\xA0\x80\xF4\x90\x80\x80\xF0\x9F\x98").sprite_count, 8);
}

static void glyphs_come_one_by_one_and_text_outlives_its_font(void **state)
{
    desk *d = *state;
    add(d, culet_text_defaults("old"), NULL);
    expect_line(d, u"old", 0, 0);
    for (uint_least16_t character = 0xC0; character < 0x180; character++) {
        const char bytes[] = {(char)(0xC0 | character >> 6), (char)(0x80 | (character & 0x3F)), 0};
        culet_text_desc text = culet_text_defaults(bytes);
        text.position[1] = 22;
        culet_sprite handle;
        culet_text_sprites sprites = {.handles = &handle, .capacity = 1};
        add(d, text, &sprites);
        assert_int_equal(sprites.count, 1);
        if (character != 0xDF)
            assert_ok(d->e->f, culet_sprite_destroy(d->e->renderer, handle));
    }
    expect_line(d, u"\u00DF", 0, 22);
    add(d, culet_text_defaults(u8"    \u00C0\u017F"), NULL);
    expect_line(d, u"    \u00C0\u017F", 0, 0);
    culet_font_destroy(d->font);
    d->font = NULL;
    easel_check(d->e);
}

static void put_big_endian(uint8_t *bytes, size_t count, size_t value)
{
    while (count--) {
        bytes[count] = (uint8_t)value;
        value >>= 8;
    }
}

// The font's file, with its first table replaced by one that pulls V a quarter of an em towards A.
static uint8_t *kerned_font(desk *d, size_t *size)
{
    FT_ULong length = 0;
    assert_false(FT_Load_Sfnt_Table(d->face, 0, 0, NULL, &length));
    const size_t a = FT_Get_Char_Index(d->face, 'A'), v = FT_Get_Char_Index(d->face, 'V');
    const size_t table[] = {0, 1, 0, 20, 1, 1, 6, 0, 0, a, v, 0x10000 - d->face->units_per_EM / 4};
    enum { WORDS = sizeof table / sizeof *table, TABLE_BYTES = 2 * WORDS };
    *size = length + TABLE_BYTES;
    uint8_t *bytes = malloc(*size);
    assert_non_null(bytes);
    assert_false(FT_Load_Sfnt_Table(d->face, 0, 0, bytes, &length));
    for (size_t i = 0; i < WORDS; i++)
        put_big_endian(bytes + length + 2 * i, 2, table[i]);
    put_big_endian(bytes + 12, 4, FT_MAKE_TAG('k', 'e', 'r', 'n'));
    put_big_endian(bytes + 20, 4, length);
    put_big_endian(bytes + 24, 4, TABLE_BYTES);
    return bytes;
}

static void a_font_from_memory_is_copied_and_kerned(void **state)
{
    desk *d = *state;
    culet_font_desc desc = {0};
    uint8_t *bytes = kerned_font(d, &desc.byte_count);
    desc.bytes = bytes;
    culet_font_destroy(d->font);
    assert_int_equal(culet_font_create(d->e->renderer, &desc, &d->font), CULET_OK);
    memset(bytes, 0, desc.byte_count);
    add(d, culet_text_defaults("AVA\nV"), NULL);
    free(bytes);
    expect_line(d, u"A", 0, 0);
    expect_line(d, u"VA", d->advance - PIXELS / 4, 0);
    expect_line(d, u"V", 0, d->line_height);
    easel_check(d->e);
}

static void a_font_from_a_file_may_need_several_pages(void **state)
{
    desk *d = *state;
    culet_font_destroy(d->font);
    const culet_font_desc desc = {.path = FONT_FILE, .pixels = CULET_MAX_FONT_PIXELS};
    assert_int_equal(culet_font_create(d->e->renderer, &desc, &d->font), CULET_OK);
    // The last glyph is a full block, which covers the view.
    culet_text_desc text =
        culet_text_defaults(u8"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789bdfghjklpqy\n\u2588");
    text.position[0] = -200;
    text.position[1] = -1.5f * measure(d->font, "").line_height;
    add(d, text, NULL);
    easel_expect(d->e, box(0, 0, WIDTH, HEIGHT));
    easel_check(d->e);
}

static void assert_refused(desk *d, culet_font_desc desc, culet_result code, const char *cause)
{
    culet_error error;
    desc.error = &error;
    culet_font *font = d->font;
    assert_int_equal(culet_font_create(d->e->renderer, &desc, &font), code);
    assert_null(font);
    assert_non_null(strstr(error.message, cause));
}

static void failures_name_their_cause_and_add_nothing(void **state)
{
    desk *d = *state;
    assert_refused(d, (culet_font_desc){.path = "absent.ttf"}, CULET_ERROR_FILE, "absent.ttf");
    assert_refused(d, (culet_font_desc){.bytes = "text", .byte_count = 4}, CULET_ERROR_FORMAT,
                   "TrueType");
    assert_refused(d, (culet_font_desc){.bytes = ""}, CULET_ERROR_FORMAT, "TrueType");
    assert_refused(d, (culet_font_desc){.path = FONT_FILE, .bytes = ""}, CULET_ERROR_ARGUMENT,
                   "both");
    assert_refused(d, (culet_font_desc){.pixels = CULET_MAX_FONT_PIXELS + 1}, CULET_ERROR_LIMIT,
                   "pixels");

    culet_error error;
    culet_text_desc text = culet_text_defaults("ab");
    culet_text_sprites one = {.handles = &(culet_sprite){0}, .capacity = 1};
    assert_int_equal(culet_text_add(d->font, d->e->canvas, &text, &one, NULL),
                     CULET_ERROR_ARGUMENT);
    assert_int_equal(culet_text_add(d->font, (culet_canvas){0}, &text, NULL, &error),
                     CULET_ERROR_HANDLE);
    assert_non_null(strstr(error.message, "canvas"));
    memset(&text.align, 0xFF, sizeof text.align);
    assert_int_equal(culet_text_add(d->font, d->e->canvas, &text, NULL, NULL),
                     CULET_ERROR_ARGUMENT);
    easel_check(d->e);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(text_at_whole_pixels_is_the_fonts_bitmaps),
        DESK_TEST(measuring_counts_lines_and_ink),
        DESK_TEST(lines_align_in_a_box_that_hangs_from_its_pivot),
        DESK_TEST(text_is_tinted_turned_clipped_and_layered),
        DESK_TEST(scaled_text_keeps_its_ink_and_has_no_dark_edge),
        DESK_TEST(bad_bytes_and_missing_characters_show_a_stand_in),
        DESK_TEST(glyphs_come_one_by_one_and_text_outlives_its_font),
        DESK_TEST(a_font_from_memory_is_copied_and_kerned),
        DESK_TEST(a_font_from_a_file_may_need_several_pages),
        DESK_TEST(failures_name_their_cause_and_add_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
