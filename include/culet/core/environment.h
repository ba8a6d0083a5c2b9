// The light all around. A part of culet.h, whose conventions hold here.
#ifndef CULET_CORE_ENVIRONMENT_H
#define CULET_CORE_ENVIRONMENT_H

#include <culet/core/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

// Colours are linear. A white matt surface that faces a light of illuminance pi, or is surrounded
// by a sky of 1, shows 1 before exposure and tone mapping.
typedef struct culet_environment {
    float to_sun[3];                        // a direction of any length
    float sun[3];                           // illuminance; the sun alone casts shadows
    float zenith[3], horizon[3], ground[3]; // the sky, which lights the scene and shows behind it
} culet_environment;

// A clear day, which a renderer starts with.
CULET_API culet_environment culet_environment_defaults(void);

// Replaces the sun and the sky, for every view.
CULET_API culet_result culet_set_environment(culet_renderer *renderer,
                                             const culet_environment *environment);

#ifdef __cplusplus
}
#endif

#endif
