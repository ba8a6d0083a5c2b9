#include "picture.h"

#include "failure.h"

#include <png.h>
#include <stdlib.h>

uint32_t picture_words(culet_output kind)
{
    static const uint8_t words[PICTURE_SOURCES] = {
        [CULET_RGBA8] = 1,  [CULET_DEPTH] = 1,   [CULET_IDS] = 1,    [CULET_RAW_DEPTH] = 1,
        [CULET_LINEAR] = 4, [CULET_NORMALS] = 3, [CULET_MOTION] = 2, [CULET_BASE_COLOR] = 1,
    };
    return words[kind];
}

size_t picture_bytes(const picture *image)
{
    return sizeof *image->pixels * picture_words(image->kind) * image->width * image->height;
}

// ---- Reading back -------------------------------------------------------------------------------

culet_result pending_picture_request(pending_picture *pending, culet_renderer *renderer,
                                     culet_view view, const culet_view_desc *desc,
                                     culet_output kind, culet_error *error)
{
    pending->picture.kind = kind;
    pending->picture.width = desc->width;
    pending->picture.height = desc->height;
    pending->readback = culet_view_request(renderer, view, kind);
    return CULET_IS_NULL(pending->readback) ? fail_in_renderer(error, renderer) : CULET_OK;
}

culet_result pending_picture_collect(pending_picture *pending, culet_renderer *renderer,
                                     culet_error *error)
{
    picture *image = &pending->picture;
    size_t bytes = picture_bytes(image);
    if (bytes > pending->capacity) {
        uint32_t *pixels = realloc(image->pixels, bytes);
        if (!pixels)
            return fail_out_of_memory(error);
        image->pixels = pixels;
        pending->capacity = bytes;
    }
    culet_result result =
        culet_readback_take(renderer, pending->readback, CULET_WAIT, image->pixels, bytes);
    pending->readback = (culet_readback){0};
    return renderer_result(result, renderer, error);
}

void pending_picture_free(pending_picture *pending)
{
    free(pending->picture.pixels);
}

// ---- Files --------------------------------------------------------------------------------------

static bool write_png(FILE *stream, const picture *colors)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = colors->width,
        .height = colors->height,
        .format = PNG_FORMAT_RGBA,
    };
    return png_image_write_to_stdio(&image, stream, 0, colors->pixels, 0, NULL);
}

// Version 1.0 of the format: a 10-byte preamble that ends in the length of a Python literal, which
// is padded so that the values start at a multiple of 64 bytes.
static bool write_npy(FILE *stream, const picture *values)
{
    enum { LITERAL_LENGTH = 128 - 10 };
    static const unsigned char preamble[] = {0x93,           'N', 'U', 'M', 'P', 'Y', 1, 0,
                                             LITERAL_LENGTH, 0};
    char literal[LITERAL_LENGTH], channels[16] = "";
    if (picture_words(values->kind) > 1)
        snprintf(channels, sizeof channels, ", %u", picture_words(values->kind));
    snprintf(literal, sizeof literal,
             "{'descr': '<%c4', 'fortran_order': False, 'shape': (%u, %u%s), }",
             values->kind == CULET_IDS ? 'u' : 'f', values->height, values->width, channels);
    size_t count = picture_bytes(values) / sizeof *values->pixels;
    return fwrite(preamble, sizeof preamble, 1, stream) == 1 &&
           fprintf(stream, "%-*s\n", LITERAL_LENGTH - 1, literal) == LITERAL_LENGTH &&
           fwrite(values->pixels, sizeof *values->pixels, count, stream) == count;
}

bool write_picture(FILE *stream, const void *content)
{
    const picture *image = content;
    bool is_color = image->kind == CULET_RGBA8 || image->kind == CULET_BASE_COLOR;
    return is_color ? write_png(stream, image) : write_npy(stream, image);
}
