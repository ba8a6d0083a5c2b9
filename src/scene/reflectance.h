// Fills the table of what surfaces reflect of even light. See shared/material.h.
#ifndef CULET_SCENE_REFLECTANCE_H
#define CULET_SCENE_REFLECTANCE_H

#include <culet/culet.h>

typedef struct scene scene;

// All but the part for sheen, which waits for the first material that has it.
culet_result reflectance_init(scene *s);
void reflectance_add_sheen(scene *s);

#endif
