#include "picture_file.h"

#include <math.h>
#include <png.h>
#include <string.h>

enum { RUN_LENGTH_STRATEGY = 3 }; // Z_RLE, which is all that we would need zlib.h for

static const double most_thousandths = UINT16_MAX;

// With a half added, so that its whole part is the rounded value.
static double thousandths_of(const uint32_t *pixel)
{
    float depth;
    memcpy(&depth, pixel, sizeof depth);
    return (double)depth * 1000 + 0.5;
}

bool depth_exceeds_png(const picture *depth)
{
    for (size_t i = 0; i < (size_t)depth->width * depth->height; i++) {
        double value = thousandths_of(&depth->pixels[i]);
        if (value >= most_thousandths + 1 && value < (double)INFINITY)
            return true;
    }
    return false;
}

// What is out of range is 0, as from a sensor. The largest value would be a wall that is not there.
static const png_byte *pack_depths(const uint32_t *pixels, size_t count, png_byte *row)
{
    for (size_t x = 0; x < count; x++) {
        double value = thousandths_of(&pixels[x]);
        png_save_uint_16(row + 2 * x,
                         value >= 0 && value < most_thousandths + 1 ? (unsigned)value : 0);
    }
    return row;
}

// libpng's own would print. errno has the cause.
static void on_error(png_struct *png, const char *message)
{
    (void)message;
    png_longjmp(png, 1);
}

static bool encode(png_struct *png, png_info *info, const picture *image, png_byte *row)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    bool is_depth = image->kind == CULET_DEPTH;
    png_set_IHDR(png, info, image->width, image->height, is_depth ? 16 : 8,
                 is_depth ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (!is_depth)
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    // Four to five times as fast as the defaults, and on textured pictures a twentieth larger.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
    png_set_compression_strategy(png, RUN_LENGTH_STRATEGY);
    png_write_info(png, info);
    for (uint32_t y = 0; y < image->height; y++) {
        const uint32_t *pixels = picture_at(image, 0, y);
        png_write_row(png,
                      is_depth ? pack_depths(pixels, image->width, row) : (const png_byte *)pixels);
    }
    png_write_end(png, NULL);
    return true;
}

bool write_png(FILE *stream, const void *content)
{
    png_byte row[2 * CULET_MAX_VIEW_SIZE];
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
    png_info *info = png_create_info_struct(png);
    png_init_io(png, stream);
    bool written = info && encode(png, info, content, row);
    png_destroy_write_struct(&png, &info);
    return written;
}
