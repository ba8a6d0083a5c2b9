// Makes a mesh's chain of levels.
#ifndef CULET_IMPORT_CHAIN_H
#define CULET_IMPORT_CHAIN_H

#include "arena.h"

#include <culet/culet.h>

// Sets the levels of an indexed mesh, in memory of `scratch`. Fails only for want of memory.
bool cook_chain(culet_mesh_desc *mesh, bool keep_borders, gltf_arena *scratch);

#endif
