// Point, spot and directional lights. A part of culet.h, whose conventions hold here.
#ifndef CULET_CORE_LIGHTS_H
#define CULET_CORE_LIGHTS_H

#include <culet/core/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum culet_light_kind {
    CULET_LIGHT_POINT,
    CULET_LIGHT_SPOT,
    CULET_LIGHT_DIRECTIONAL,
} culet_light_kind;

// Of the lights that cast shadows and reach into a picture, only so many, the nearest, have them.
enum { CULET_MAX_SHADOWED_LIGHTS = 64 };

// As in KHR_lights_punctual. One with a range costs time only where it reaches.
typedef struct culet_light_desc {
    culet_light_kind kind;
    double position[3];
    float direction[3]; // in which it shines, of any length; -Z
    float color[3]; // times its intensity: illuminance at distance 1, or anywhere if directional
    float range;    // where it has faded to nothing; none
    float inner_angle, outer_angle; // of a spot, in radians from its axis; 0 and pi / 4
    uint32_t world;                 // whose cameras alone see its light; 0, which all cameras see
    bool casts_shadows;             // if it is a point or a spot

    // The illuminance that it gives what it lights, for automatic exposure. It is estimated when
    // the light first shines, and an update that gives 0 keeps it, so that flicker changes no
    // exposure.
    float exposed_for;
} culet_light_desc;

CULET_API culet_light culet_light_create(culet_renderer *renderer, const culet_light_desc *desc);

// Replaces all of its desc.
CULET_API culet_result culet_light_update(culet_renderer *renderer, culet_light light,
                                          const culet_light_desc *desc);

// Its handle is stale from then on.
CULET_API culet_result culet_light_destroy(culet_renderer *renderer, culet_light light);

#ifdef __cplusplus
}
#endif

#endif
