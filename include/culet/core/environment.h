// The light all around. A part of culet.h, whose conventions hold here.
#ifndef CULET_CORE_ENVIRONMENT_H
#define CULET_CORE_ENVIRONMENT_H

#include <culet/core/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum culet_surroundings {
    CULET_SURROUNDINGS_SKY,    // a gradient, which lights the scene and shows behind it
    CULET_SURROUNDINGS_STUDIO, // soft boxes light the scene, and the gradient is its backdrop
    CULET_SURROUNDINGS_IMAGE,  // the latest of culet_set_environment_image()
} culet_surroundings;

// Colours are linear. A white matt surface that faces a light of illuminance pi, or is surrounded
// by a sky of 1, shows 1 before exposure and tone mapping.
typedef struct culet_environment {
    float to_sun[3];                        // a direction of any length
    float sun[3];                           // illuminance; it casts shadows
    float zenith[3], horizon[3], ground[3]; // the gradient
    // From 0 to 1: the share by which the sky lights a matt wall more if it faces the sun's side,
    // and less if it faces away.
    float sunward[3];
    culet_surroundings surroundings;
    float rotation;        // of all this, the sun included: radians about +Y, from +Z towards +X
    float intensity;       // a factor on all this, but for the studio's backdrop; 1
    float background_blur; // of an image, as a roughness from 0 to 1
} culet_environment;

// A clear day, which a renderer starts with.
CULET_API culet_environment culet_environment_defaults(void);

// White soft boxes and a light backdrop, in which a model shows its base colours.
CULET_API culet_environment culet_environment_studio(void);

// Replaces the sun and the surroundings, for every view.
CULET_API culet_result culet_set_environment(culet_renderer *renderer,
                                             const culet_environment *environment);

// As it was last set, by either call.
CULET_API culet_environment culet_get_environment(const culet_renderer *renderer);

enum { CULET_MAX_ENVIRONMENT_WIDTH = 16384, CULET_MAX_ENVIRONMENT_HEIGHT = 8192 };

// An equirectangular picture. Its top is +Y, its middle -Z, and +X is right of that.
typedef struct culet_environment_image {
    const float *pixels; // linear RGB, top row first. What is negative or not finite counts as 0.
    uint32_t width, height;
    bool no_sun; // else a small light that outshines the rest becomes the sun, and casts shadows
} culet_environment_image;

// Filters a copy of the picture, and sets an environment of it and its sun, if it has one. To turn,
// dim or blur that, which costs nothing, change what culet_get_environment() gives and set it.
CULET_API culet_result culet_set_environment_image(culet_renderer *renderer,
                                                   const culet_environment_image *image);

#ifdef __cplusplus
}
#endif

#endif
