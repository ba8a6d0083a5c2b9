// Describes finished levels as the renderer takes them.
#ifndef CULET_IMPORT_COOK_DESCRIBE_H
#define CULET_IMPORT_COOK_DESCRIBE_H

#include "cook/group.h"

// The full mesh is the first of `levels`, whose pages move to `memory`. NULL for want of that.
cook_hierarchy *cook_describe(const culet_mesh_desc *mesh, const cook_level *levels,
                              uint32_t level_count, import_arena *scratch, import_arena *memory);

#endif
