// PNG, JPEG and WebP images, told apart by their first bytes. Any thread may call these, and
// `error` may be NULL.
#ifndef CULET_IMPORT_DECODE_IMAGE_H
#define CULET_IMPORT_DECODE_IMAGE_H

#include <culet/culet.h>

typedef struct image_size {
    uint32_t width, height; // from 1 to CULET_MAX_VIEW_SIZE
} image_size;

// Reads the header alone.
culet_result image_measure(const uint8_t *bytes, size_t length, image_size *size,
                           culet_error *error);

// `rgba` has 4 bytes for each pixel that image_measure() finds. It gets the stored values, top row
// first and with straight alpha: gamma, colour profiles and orientation tags are ignored.
culet_result image_decode(const uint8_t *bytes, size_t length, uint8_t *rgba, culet_error *error);

#endif
