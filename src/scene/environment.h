// The sun, and the light all around.
#ifndef CULET_SCENE_ENVIRONMENT_H
#define CULET_SCENE_ENVIRONMENT_H

#include "scene/environment_map.h"

typedef struct scene scene;

// TABLE_ENVIRONMENT has room for the studio's map, and then holds the image's.
typedef struct environment_state {
    culet_environment desc;
    environment_map studio, image; // each of no width until it has been made
} environment_state;

culet_result environment_init(scene *s);

culet_result environment_set(scene *s, const culet_environment *environment);
culet_result environment_set_image(scene *s, const culet_environment_image *image);

// The RGB of `image`, at its size and without its sun. Set again with `no_sun`, it gives the same
// map, bit for bit.
void environment_get_image(const scene *s, float *pixels);

vec3 environment_to_sun(const scene *s); // of length 1

#endif
