// A clean copy of a caller's equirectangular picture, and the sun in it.
#ifndef CULET_SCENE_ENVIRONMENT_PICTURE_H
#define CULET_SCENE_ENVIRONMENT_PICTURE_H

#include "base/context.h"
#include "base/maths.h"

typedef struct environment_picture {
    uint32_t width, height;
    float *pixels; // RGB, from 0 to BRIGHTEST
} environment_picture;

typedef struct picture_sun {
    vec3 direction, illuminance;
} picture_sun;

#define NO_SUN ((picture_sun){.direction = {0, 1, 0}})

// That of the copy, without pixels. Large pictures are reduced.
environment_picture environment_picture_size(uint32_t width, uint32_t height);

// The caller frees the pixels.
culet_result environment_picture_copy(context *ctx, const culet_environment_image *image,
                                      environment_picture *copy);

// If the picture has a sun, moves its light out of the pixels.
picture_sun environment_picture_take_sun(environment_picture *picture);

#endif
