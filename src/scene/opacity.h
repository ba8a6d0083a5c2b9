// What a material hides, and so how it is drawn.
#ifndef CULET_SCENE_OPACITY_H
#define CULET_SCENE_OPACITY_H

#include <culet/culet.h>

float opacity_cutoff(const culet_material_desc *desc);
bool opacity_uses_alpha(const culet_material_desc *desc, int map);
uint32_t opacity_pipeline(const culet_material_desc *desc);

#endif
