// The lives of lights.
#ifndef CULET_SCENE_LIGHTS_H
#define CULET_SCENE_LIGHTS_H

#include "base/maths.h"
#include "base/slots.h"

typedef struct scene scene;

enum { MOST_LIGHTS = 1 << 22 }; // of all worlds together

typedef struct light_set {
    slot_pool slots;
    ARRAY(culet_light_desc) descs;
    uint32_t placed;  // how many are points or spots
    uint32_t casting; // and how many of those ask for shadows
} light_set;

double light_outer_angle(const culet_light_desc *desc);
vec3 light_direction(const culet_light_desc *desc);

void lights_free(scene *s);

culet_result lights_create(scene *s, const culet_light_desc *desc, culet_light *light);
culet_result lights_update(scene *s, culet_light light, const culet_light_desc *desc);
culet_result lights_destroy(scene *s, culet_light light);

#endif
