// Filters an equirectangular picture into the levels that shared/environment.h describes.
#ifndef CULET_SCENE_ENVIRONMENT_MAP_H
#define CULET_SCENE_ENVIRONMENT_MAP_H

#include "scene/environment_picture.h"

typedef struct environment_map {
    uint32_t start;         // in the scene's table
    uint32_t width, height; // of level 0
    float unit;             // the radiance of a texel of 1
    picture_sun sun;        // which the texels leave out
} environment_map;

// Of all levels, for a picture of this size.
uint32_t environment_map_texels(uint32_t width, uint32_t height);

// A failure changes neither `texels` nor `map`.
culet_result environment_map_make(context *ctx, const culet_environment_image *image,
                                  uint32_t *texels, environment_map *map);

// Level 0, from which all others were made.
void environment_map_read(const environment_map *map, const uint32_t *texels, float *pixels);

#endif
