// Builds a hierarchy of clusters. docs/lod.md has the reasons.
#ifndef CULET_IMPORT_COOK_HIERARCHY_H
#define CULET_IMPORT_COOK_HIERARCHY_H

#include "base/arena.h"
#include "base/workers.h"
#include "cook/page.h"

// The mesh has indexed triangles, and no two equal vertices. The result lies in `memory`, and is
// the same for any number of threads. NULL for want of memory.
cook_hierarchy *cook_build_hierarchy(const culet_mesh_desc *mesh, bool keep_borders,
                                     const import_workers *workers, import_arena *memory);

#endif
