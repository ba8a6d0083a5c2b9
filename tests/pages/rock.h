// A closed, bumpy mesh of about the size of the unit sphere, with and without a hierarchy.
#ifndef TESTS_ROCK_H
#define TESTS_ROCK_H

#include "dice.h"

#include <culet/culet_import.h>

typedef struct rock {
    culet_mesh_desc plain; // with normals, UVs, and colours whose alpha varies
    culet_mesh_desc paged;
    culet_cooked *cooked;
} rock;

// It has 12 * side^2 triangles.
rock rock_create(uint32_t side);
void rock_destroy(rock *r);

// Looks at it from just above its surface, or from afar.
culet_camera camera_around_rock(dice *d);

#endif
