// Radiance and OpenEXR files, as this test writes them.
#include <culet/culet_hdr.h>

#include "dice.h"

#include <cmocka.h>
#include <openexr.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PATH "test_hdr_files.picture"
#define TEXT(text) text, sizeof(text) - 1
#define HEADER "#?RADIANCE\n# made by a test\nFORMAT=32-bit_rle_rgbe\n\n"

static culet_environment_image image;
static culet_error error;

static culet_result load(void)
{
    culet_hdr_free(&image);
    culet_result result = culet_hdr_load(PATH, &image, &error);
    assert_true((result == CULET_OK) == (image.pixels != NULL));
    return result;
}

static culet_result load_bytes(const void *bytes, size_t length)
{
    FILE *file = fopen(PATH, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
    return load();
}

static void assert_refused(culet_result found, culet_result code, const char *cause)
{
    assert_int_equal(found, code);
    if (!strstr(error.message, PATH) || !strstr(error.message, cause))
        fail_msg("'%s' does not say '%s'", error.message, cause);
}

static void assert_pixel(uint32_t x, uint32_t y, float red, float green, float blue)
{
    const float wanted[] = {red, green, blue};
    assert_memory_equal(image.pixels + (size_t)3 * (y * image.width + x), wanted, sizeof wanted);
}

// Every start of a file is refused, and changed bytes are at worst refused.
static void damage(const void *bytes, size_t length)
{
    uint8_t copy[8192];
    assert_true(length <= sizeof copy);
    dice d = {length};
    for (int i = 0; i < 100; i++) {
        assert_int_equal(load_bytes(bytes, below(&d, (uint32_t)length)), CULET_ERROR_FORMAT);
        memcpy(copy, bytes, length);
        uint32_t at = below(&d, (uint32_t)length);
        copy[at] = (uint8_t)roll(&d);
        (void)load_bytes(copy, length);
    }
}

static void radiance_rows_come_in_three_codes(void **state)
{
    (void)state;
    static const char file[] = HEADER "-Y 2 +X 8\n"
                                      "\2\2\0\x08" // by channels:
                                      "\x88\x80"
                                      "\x03\x10\x20\x30\x85\x40" // a run; a stretch and a run
                                      "\x88\0"
                                      "\x87\x81\x01\0" // the last exponent means black
                                      "\x80\x40\x20\x88"
                                      "\1\1\1\6"
                                      "\2\4\x80\x7F"; // by pixels, with a repeat
    assert_int_equal(load_bytes(TEXT(file)), CULET_OK);
    assert_true(image.width == 8 && image.height == 2);
    assert_pixel(0, 0, 1, 0.125F, 0);
    assert_pixel(2, 0, 1, 0.375F, 0);
    assert_pixel(6, 0, 1, 0.5F, 0);
    assert_pixel(7, 0, 0, 0, 0);
    assert_pixel(6, 1, 128, 64, 32);
    assert_pixel(7, 1, 1.0F / 256, 1.0F / 128, 0.25F);
    damage(TEXT(file));

    assert_int_equal(
        load_bytes(TEXT("#?RGBE\r\n\r\n+Y 2 -X 2\r\n\1\0\0\x88\2\0\0\x88\3\0\0\x88\4\0\0\x88")),
        CULET_OK);
    assert_pixel(0, 0, 4, 0, 0);
    assert_pixel(1, 0, 3, 0, 0);
}

static void bad_files_are_refused_with_their_cause(void **state)
{
    (void)state;
    const culet_result format = CULET_ERROR_FORMAT;
    assert_refused(load_bytes(TEXT("\x89PNG")), format, "neither");
    assert_refused(load_bytes(TEXT("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n")), format, "xyze");
    assert_refused(load_bytes(TEXT(HEADER "+X 1 -Y 1\n")), format, "its size");
    assert_refused(load_bytes(TEXT(HEADER "-Y 0 +X 1\n")), format, "no pixels");
    assert_refused(load_bytes(TEXT(HEADER "-Y 1 +X 8\n\2\2\0\x08\x89\1")), format, "a run");
    assert_refused(load_bytes(TEXT(HEADER "-Y 1 +X 8\n\2\2\0\x09")), format, "another width");
    assert_refused(load_bytes(TEXT(HEADER "-Y 1 +X 99999999999\n")), CULET_ERROR_LIMIT, "16384");
    assert_int_equal(remove(PATH), 0);
    assert_refused(load(), CULET_ERROR_FILE, "");
    assert_int_equal(culet_hdr_load(NULL, &image, NULL), CULET_ERROR_ARGUMENT);
}

enum { WIDTH = 11, HEIGHT = 19, TILE = 8, LEFT = -3, TOP = 5 };

// Half floats hold these.
static float value_at(int x, int y, char channel)
{
    return (float)(x + WIDTH * y + 4 * channel);
}

static void write_chunk(exr_context_t context, const exr_chunk_info_t *chunk, int left, int top)
{
    static float planes[4][HEIGHT][WIDTH];
    exr_encode_pipeline_t encoder;
    assert_false(exr_encoding_initialize(context, 0, chunk, &encoder));
    for (int i = 0; i < encoder.channel_count; i++) {
        exr_coding_channel_info_t *channel = &encoder.channels[i];
        for (int at = 0; at < WIDTH * HEIGHT; at++)
            planes[i][at / WIDTH][at % WIDTH] =
                value_at(at % WIDTH, at / WIDTH, *channel->channel_name);
        channel->encode_from_ptr = (const uint8_t *)&planes[i][top][left];
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = sizeof planes[i][0];
    }
    assert_false(exr_encoding_choose_default_routines(context, 0, &encoder));
    assert_false(exr_encoding_run(context, 0, &encoder));
    assert_false(exr_encoding_destroy(context, &encoder));
}

static void write_exr(const char *channels, exr_pixel_type_t type, exr_compression_t compression,
                      bool is_tiled)
{
    exr_context_t context;
    int part;
    const exr_attr_box2i_t box = {.min = {.x = LEFT, .y = TOP},
                                  .max = {.x = LEFT + WIDTH - 1, .y = TOP + HEIGHT - 1}};
    assert_false(exr_start_write(&context, PATH, EXR_WRITE_FILE_DIRECTLY, NULL));
    assert_false(
        exr_add_part(context, NULL, is_tiled ? EXR_STORAGE_TILED : EXR_STORAGE_SCANLINE, &part));
    assert_false(exr_initialize_required_attr_simple(context, 0, WIDTH, HEIGHT, compression));
    assert_false(exr_set_data_window(context, 0, &box));
    if (is_tiled)
        assert_false(exr_set_tile_descriptor(context, 0, TILE, TILE, EXR_TILE_ONE_LEVEL,
                                             EXR_TILE_ROUND_DOWN));
    for (; *channels; channels++)
        assert_false(exr_add_channel(context, 0, (char[]){*channels, '\0'}, type,
                                     EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    assert_false(exr_write_header(context));
    exr_chunk_info_t chunk = {0};
    for (int y = 0; y < HEIGHT; y += chunk.height)
        for (int x = 0; x < WIDTH; x += chunk.width) {
            assert_false(
                is_tiled ? exr_write_tile_chunk_info(context, 0, x / TILE, y / TILE, 0, 0, &chunk)
                         : exr_write_scanline_chunk_info(context, 0, TOP + y, &chunk));
            write_chunk(context, &chunk, x, y);
        }
    assert_false(exr_finish(&context));
}

static void exr_files_of_any_layout_give_their_pixels(void **state)
{
    (void)state;
    const char *channels[] = {"RGB", "RGBA", "RGBZ", "Y", "YA"};
    const exr_compression_t ways[] = {EXR_COMPRESSION_NONE, EXR_COMPRESSION_ZIP,
                                      EXR_COMPRESSION_PIZ};
    for (int i = 0; i < 5 * 3 * 2 * 2; i++) {
        write_exr(channels[i % 5], i / 15 % 2 ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT, ways[i / 5 % 3],
                  i >= 30);
        assert_int_equal(load(), CULET_OK);
        assert_true(image.width == WIDTH && image.height == HEIGHT);
        const char *names = i % 5 < 3 ? "RGB" : "YYY";
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                assert_pixel((uint32_t)x, (uint32_t)y, value_at(x, y, names[0]),
                             value_at(x, y, names[1]), value_at(x, y, names[2]));
    }
    write_exr("Z", EXR_PIXEL_FLOAT, EXR_COMPRESSION_ZIP, false);
    assert_refused(load(), CULET_ERROR_FORMAT, "channels");
}

static void damaged_exr_files_do_no_harm(void **state)
{
    (void)state;
    for (int is_tiled = 0; is_tiled <= 1; is_tiled++) {
        write_exr("RGB", EXR_PIXEL_HALF, EXR_COMPRESSION_ZIP, is_tiled);
        uint8_t bytes[8192];
        FILE *file = fopen(PATH, "rb");
        assert_non_null(file);
        size_t length = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        damage(bytes, length);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(radiance_rows_come_in_three_codes),
        cmocka_unit_test(bad_files_are_refused_with_their_cause),
        cmocka_unit_test(exr_files_of_any_layout_give_their_pixels),
        cmocka_unit_test(damaged_exr_files_do_no_harm),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    culet_hdr_free(&image);
    remove(PATH);
    return failures;
}
