// Pictures in the host's memory, and on their way there from the GPU.
#ifndef CULET_PICTURE_H
#define CULET_PICTURE_H

#include <culet/culet.h>

enum { PICTURE_SOURCES = CULET_BASE_COLOR + 1 }; // the values of culet_output

typedef struct picture {
    culet_output kind;
    uint32_t width, height;
    uint32_t *pixels; // picture_words() for each, whatever they mean
} picture;

// How many values of 4 bytes a pixel has.
uint32_t picture_words(culet_output kind);

size_t picture_bytes(const picture *image);

// NULL outside the picture.
static inline const uint32_t *picture_at(const picture *image, uint32_t x, uint32_t y)
{
    if (x >= image->width || y >= image->height)
        return NULL;
    return &image->pixels[((size_t)y * image->width + x) * picture_words(image->kind)];
}

// A picture that has been asked of the GPU, to be collected while later frames are drawn.
// Starts zeroed, and may be used again and again.
typedef struct pending_picture {
    culet_readback readback; // null unless a picture is on its way
    picture picture;
    size_t capacity; // bytes at `picture.pixels`
} pending_picture;

// `desc` is what the view's latest frame was drawn with.
culet_result pending_picture_request(pending_picture *pending, culet_renderer *renderer,
                                     culet_view view, const culet_view_desc *desc,
                                     culet_output kind, culet_error *error);

// Waits, and fills in the pixels.
culet_result pending_picture_collect(pending_picture *pending, culet_renderer *renderer,
                                     culet_error *error);

// The same into the caller's memory.
culet_result pending_picture_take(pending_picture *pending, culet_renderer *renderer,
                                  uint32_t *pixels, culet_error *error);

void pending_picture_free(pending_picture *pending);

#endif
