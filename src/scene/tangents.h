// Derives tangents for a mesh that has normals and UVs, and no tangents of its own.
//
// A vertex gets the mean direction in which U grows, in the mesh's first set, on the triangles
// around it. Where UVs are mirrored, only the triangles that turn the prevailing way count, and w
// is the sign of their area in the picture. shaders/lib/tangents.slang does the rest.
#ifndef CULET_SCENE_TANGENTS_H
#define CULET_SCENE_TANGENTS_H

#include "base/array.h"

// `words` has the mesh's other attributes, packed. Its indices have been checked.
culet_result tangents_derive(context *ctx, const culet_mesh_desc *desc, uint32_t *words);

#endif
