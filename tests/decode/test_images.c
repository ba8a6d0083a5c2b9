// Images that the tests encode themselves.
#include "decode/image.h"

#include <cmocka.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

#include <jpeglib.h>

enum { WIDTH = 19, HEIGHT = 13, PIXELS = WIDTH * HEIGHT };

typedef struct encoded {
    uint8_t bytes[8192];
    size_t length;
    uint8_t rgba[PIXELS][4]; // what it should give
} encoded;

static void append(encoded *file, const uint8_t *bytes, size_t count)
{
    assert_true(file->length + count <= sizeof file->bytes);
    memcpy(file->bytes + file->length, bytes, count);
    file->length += count;
}

// Decodes a copy of exactly `length` bytes, so that a sanitizer sees any read past them.
static culet_result decode(const encoded *file, size_t length, uint8_t *rgba, culet_error *error)
{
    uint8_t *copy = malloc(length + !length);
    assert_non_null(copy);
    memcpy(copy, file->bytes, length);
    image_size size;
    culet_result result = image_measure(copy, length, &size, error);
    if (result == CULET_OK) {
        assert_true(size.width == WIDTH && size.height == HEIGHT);
        result = image_decode(copy, length, rgba, error);
    }
    free(copy);
    return result;
}

// Also asserts that each shorter part of the file is refused, or else lacks no pixel.
static void assert_decodes(const encoded *file, int tolerance)
{
    uint8_t whole[PIXELS][4], part[PIXELS][4];
    culet_error error;
    if (decode(file, file->length, *whole, &error) != CULET_OK)
        fail_msg("%s", error.message);
    for (int i = 0; i < PIXELS; i++)
        for (int c = 0; c < 4; c++)
            if (abs(whole[i][c] - file->rgba[i][c]) > (c < 3 ? tolerance : 0))
                fail_msg("pixel %d, channel %d: %d, not %d", i, c, whole[i][c], file->rgba[i][c]);
    for (size_t length = 0; length < file->length; length++) {
        if (decode(file, length, *part, &error) == CULET_OK)
            assert_memory_equal(part, whole, sizeof whole);
        else
            assert_true(error.code == CULET_ERROR_FORMAT && error.message[0]);
    }
}

// ---- PNG ----------------------------------------------------------------------------------------

typedef struct png_kind {
    int type, depth, interlace;
    bool keyed; // has a tRNS chunk
} png_kind;

static void append_png(png_structp png, png_bytep bytes, size_t count)
{
    append(png_get_io_ptr(png), bytes, count);
}

static void flush_png(png_structp png)
{
    (void)png;
}

static unsigned png_sample(png_kind kind, int pixel, int channel)
{
    return (unsigned)(pixel * 7919 + channel * 21001) & ((1u << kind.depth) - 1);
}

static void expect_png_pixel(png_kind kind, int pixel, uint8_t rgba[4])
{
    bool color = kind.type & PNG_COLOR_MASK_COLOR;
    double most = (1 << kind.depth) - 1;
    for (int c = 0; c < 4; c++)
        rgba[c] = (uint8_t)(png_sample(kind, pixel, color ? c : c / 3) * 255 / most + 0.5001);
    unsigned first = png_sample(kind, pixel, 0);
    if (!(kind.type & PNG_COLOR_MASK_ALPHA))
        rgba[3] = kind.keyed && first == 0 ? 0 : 255;
    if (kind.type == PNG_COLOR_TYPE_PALETTE)
        memcpy(rgba, (uint8_t[]){(uint8_t)first, (uint8_t)~first, 77}, 3);
}

static void describe_png(png_structp png, png_infop info, png_kind kind)
{
    png_set_IHDR(png, info, WIDTH, HEIGHT, kind.depth, kind.type, kind.interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    png_color palette[256];
    for (int i = 0; i < 256; i++)
        palette[i] = (png_color){(png_byte)i, (png_byte)~i, 77};
    if (kind.type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 1 << kind.depth);
    png_color_16 key = {.green = (png_uint_16)png_sample(kind, 0, 1),
                        .blue = (png_uint_16)png_sample(kind, 0, 2)};
    if (kind.keyed)
        png_set_tRNS(png, info, (png_byte[]){0}, 1, &key);
}

static encoded encode_png(png_kind kind)
{
    encoded file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append_png, flush_png);
    describe_png(png, info, kind);

    uint8_t samples[PIXELS * 8], *at = samples, *rows[HEIGHT];
    for (int pixel = 0; pixel < PIXELS; pixel++) {
        if (pixel % WIDTH == 0)
            rows[pixel / WIDTH] = at;
        for (int c = 0; c < png_get_channels(png, info); c++) {
            if (kind.depth == 16)
                *at++ = (uint8_t)(png_sample(kind, pixel, c) >> 8);
            *at++ = (uint8_t)png_sample(kind, pixel, c);
        }
        expect_png_pixel(kind, pixel, file.rgba[pixel]);
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

static void png_of_every_type_and_depth_gives_its_stored_values(void **state)
{
    (void)state;
    static const int kinds[][3] = {
        {PNG_COLOR_TYPE_GRAY, 1, 16},      {PNG_COLOR_TYPE_PALETTE, 1, 8},
        {PNG_COLOR_TYPE_RGB, 8, 16},       {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
        {PNG_COLOR_TYPE_RGB_ALPHA, 8, 16},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        for (int depth = kinds[i][1]; depth <= kinds[i][2]; depth *= 2)
            for (int way = 0; way < (kinds[i][0] & PNG_COLOR_MASK_ALPHA ? 2 : 4); way++) {
                encoded file = encode_png((png_kind){kinds[i][0], depth, way & 1, way & 2});
                assert_decodes(&file, 0);
            }
}

// ---- JPEG ---------------------------------------------------------------------------------------

static void fill_with_ramps(encoded *file)
{
    for (int i = 0; i < PIXELS; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        memcpy(file->rgba[i], (uint8_t[]){(uint8_t)(40 + 4 * x), (uint8_t)(200 - 4 * y), 90, 255},
               4);
    }
}

static encoded encode_jpeg(J_COLOR_SPACE stored, bool progressive)
{
    encoded file = {0};
    fill_with_ramps(&file);
    bool inks = stored == JCS_CMYK || stored == JCS_YCCK;
    uint8_t samples[PIXELS][4];
    for (int i = 0; i < PIXELS; i++) {
        if (stored == JCS_GRAYSCALE)
            memset(file.rgba[i], file.rgba[i][0], 3);
        memcpy(samples[i], file.rgba[i], 3);
        samples[i][3] = 204;
        for (int c = 0; inks && c < 3; c++)
            file.rgba[i][c] = (uint8_t)(file.rgba[i][c] * 0.8 + 0.5);
    }

    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    uint8_t *bytes = file.bytes;
    unsigned long length = sizeof file.bytes;
    jpeg_mem_dest(&jpeg, &bytes, &length);
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = 4;
    jpeg.in_color_space = inks ? JCS_CMYK : JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, stored);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (size_t y = 0; y < HEIGHT; y++)
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){samples[y * WIDTH]}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    assert_ptr_equal(bytes, file.bytes);
    file.length = length;
    return file;
}

static void jpeg_of_every_colour_space_decodes(void **state)
{
    (void)state;
    static const J_COLOR_SPACE spaces[] = {JCS_GRAYSCALE, JCS_YCbCr, JCS_RGB, JCS_CMYK, JCS_YCCK};
    for (size_t i = 0; i < 2 * sizeof spaces / sizeof *spaces; i++) {
        encoded file = encode_jpeg(spaces[i / 2], i % 2);
        assert_decodes(&file, 4);
    }
}

static size_t find_marker(const encoded *file, uint8_t marker)
{
    size_t at = 0;
    while (file->bytes[at] != 0xFF || file->bytes[at + 1] != marker)
        assert_true(++at < file->length);
    return at;
}

static void jpeg_may_have_stray_bytes_and_no_end_marker(void **state)
{
    (void)state;
    encoded file = encode_jpeg(JCS_YCbCr, false);
    size_t scan = find_marker(&file, 0xDA);
    memmove(file.bytes + scan + 1, file.bytes + scan, file.length - scan);
    file.bytes[scan] = 0;
    file.length += 1 - 2;
    assert_decodes(&file, 4);
}

static void sides_are_limited(void **state)
{
    (void)state;
    for (size_t side = 0; side < 2; side++) {
        encoded file = encode_jpeg(JCS_YCbCr, false);
        uint8_t *field = file.bytes + find_marker(&file, 0xC0) + 5 + 2 * side;
        field[0] = CULET_MAX_VIEW_SIZE >> 8;
        field[1] = 0;
        image_size size;
        culet_error error;
        assert_int_equal(image_measure(file.bytes, file.length, &size, NULL), CULET_OK);
        assert_int_equal(side ? size.width : size.height, CULET_MAX_VIEW_SIZE);
        field[1] = 1;
        assert_int_equal(image_measure(file.bytes, file.length, &size, &error), CULET_ERROR_LIMIT);
        assert_non_null(strstr(error.message, "16385"));
    }
}

// ---- WebP and others ----------------------------------------------------------------------------

static void webp_decodes_with_straight_alpha(void **state)
{
    (void)state;
    for (int lossy = 0; lossy < 2; lossy++) {
        encoded file = {0};
        fill_with_ramps(&file);
        for (int i = 0; i < PIXELS; i++)
            file.rgba[i][3] = (uint8_t)(1 + i);
        uint8_t *bytes;
        size_t length = lossy
                            ? WebPEncodeRGBA(*file.rgba, WIDTH, HEIGHT, WIDTH * 4, 100, &bytes)
                            : WebPEncodeLosslessRGBA(*file.rgba, WIDTH, HEIGHT, WIDTH * 4, &bytes);
        append(&file, bytes, length);
        WebPFree(bytes);
        assert_decodes(&file, lossy ? 8 : 0);
    }
}

static void other_formats_are_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\xABKTX 20\xBB\r\n\x1A\n", "is KTX2"},
        {"DDS |", "is DDS"},
        {"GIF89a", "is GIF"},
        {"<html>", "is unknown"},
        {"", "is unknown"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        image_size size;
        culet_error error;
        assert_int_equal(
            image_measure((const uint8_t *)cases[i][0], strlen(cases[i][0]), &size, &error),
            CULET_ERROR_FORMAT);
        assert_non_null(strstr(error.message, cases[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_of_every_type_and_depth_gives_its_stored_values),
        cmocka_unit_test(jpeg_of_every_colour_space_decodes),
        cmocka_unit_test(jpeg_may_have_stray_bytes_and_no_end_marker),
        cmocka_unit_test(sides_are_limited),
        cmocka_unit_test(webp_decodes_with_straight_alpha),
        cmocka_unit_test(other_formats_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
