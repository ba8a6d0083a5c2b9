#include "picture.h"

#include "failure.h"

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

culet_result pending_picture_take(pending_picture *pending, culet_renderer *renderer,
                                  uint32_t *pixels, culet_error *error)
{
    culet_result result = culet_readback_take(renderer, pending->readback, CULET_WAIT, pixels,
                                              picture_bytes(&pending->picture));
    pending->readback = (culet_readback){0};
    return renderer_result(result, renderer, error);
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
    return pending_picture_take(pending, renderer, image->pixels, error);
}

void pending_picture_free(pending_picture *pending)
{
    free(pending->picture.pixels);
}
