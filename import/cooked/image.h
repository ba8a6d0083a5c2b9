// The blocks of an image. Each is a band of its rows, so that all cores can share a large one.
#ifndef CULET_IMPORT_COOKED_IMAGE_H
#define CULET_IMPORT_COOKED_IMAGE_H

#include "cooked/stream.h"
#include "model/model.h"

typedef struct cooked_band {
    uint32_t image, first_row, row_count;
} cooked_band;

// Of all the model's images in turn. `bands` may be NULL. Returns their number.
uint32_t cooked_list_bands(const culet_model *model, cooked_band *bands);

// The image must have room for its pixels.
void cooked_pixels(cooked_stream *s, const model_image *image, cooked_band band);

#endif
