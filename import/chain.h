// Makes a mesh's chain of levels.
#ifndef CULET_IMPORT_CHAIN_H
#define CULET_IMPORT_CHAIN_H

#include "arena.h"

#include <culet/culet.h>

// Sets the levels of an indexed mesh, in memory of `scratch`. `twins` gives for each vertex the
// first in the same place. Fails only for want of memory.
bool cook_chain(culet_mesh_desc *mesh, const uint32_t *twins, bool keep_borders,
                gltf_arena *scratch);

#endif
