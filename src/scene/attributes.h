// Packs the attributes of vertices. See shared/scene.h.
#ifndef CULET_SCENE_ATTRIBUTES_H
#define CULET_SCENE_ATTRIBUTES_H

#include <culet/culet.h>

uint32_t attributes_of(const culet_mesh_desc *desc);

uint32_t attributes_pack_tangent(const float direction[3], bool is_negative);

// What is not finite becomes 0, or no direction. Tangents that are to be derived are left out.
void attributes_pack(const culet_mesh_desc *desc, uint32_t *words);

#endif
