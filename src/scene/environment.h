// The sun, and the light all around.
#ifndef CULET_SCENE_ENVIRONMENT_H
#define CULET_SCENE_ENVIRONMENT_H

#include "base/context.h"
#include "base/maths.h"

typedef struct scene scene;

typedef struct environment_state {
    culet_environment desc;
} environment_state;

culet_result environment_init(scene *s);
void environment_free(scene *s);

culet_result environment_set(scene *s, const culet_environment *environment);
vec3 environment_to_sun(const scene *s); // of length 1

#endif
