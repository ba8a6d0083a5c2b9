// Simplifies one group of a hierarchy to half of its triangles.
#ifndef CULET_IMPORT_COOK_HALVE_H
#define CULET_IMPORT_COOK_HALVE_H

#include "cook/coverage.h"
#include "cook/group.h"

// Errors and points are in the group's cube.
typedef struct cook_halving {
    const cook_surface *surface;
    const cook_patch *patch;
    import_arena *scratch;
    cook_simplifier simplifier;
    cook_coverage coverage;
    uint8_t *locks;
    uint32_t free_places;
    bool may_crack; // or lose its looks, which no distance tells

    culet_level_desc result;
    const cook_point *points; // of the result
} cook_halving;

// `patch` is the level's group `number`. The result has a triangle at the least, and is a copy if
// nothing can be removed. Fails only for want of memory.
bool cook_halve(cook_halving *h, const cook_surface *surface, uint32_t number,
                const cook_patch *patch, import_arena *scratch);

#endif
