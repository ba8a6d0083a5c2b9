// Simplifies one group of a hierarchy to half of its triangles.
#ifndef CULET_IMPORT_COOK_HALVE_H
#define CULET_IMPORT_COOK_HALVE_H

#include "cook/group.h"

// Sets the outcome of the level's group `number`, whose mesh is `patch`. It has a triangle at the
// least, and is a copy if nothing can be removed. Fails only for want of memory.
bool cook_halve_group(const cook_surface *surface, cook_group *group, uint32_t number,
                      const cook_patch *patch, import_arena *scratch);

#endif
