// Triangles in a tree of boxes.
#ifndef CULET_IMPORT_COOK_BVH_H
#define CULET_IMPORT_COOK_BVH_H

#include "base/arena.h"
#include "cook/point.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    COOK_BVH_BRANCHES = 4,
    COOK_BVH_TIERS = 16, // enough for CULET_MAX_INDICES
};

typedef struct cook_bvh {
    const cook_point *points; // within the unit cube
    const uint32_t *indices;  // neighbours in space are mostly neighbours here
    // Tier 0 has a box for each triangle, and each further tier one for every few of the last.
    cook_box *boxes[COOK_BVH_TIERS];
    uint32_t counts[COOK_BVH_TIERS];
    uint32_t top;
    cook_point *corners; // each place once, in the order of `indices`
    uint32_t corner_count;
} cook_bvh;

// Sorts triangles so that each run of `run` of them, a power of two, lies together. Fails only for
// want of memory.
bool cook_sort_triangles(uint32_t *sorted, const uint32_t *indices, uint32_t index_count,
                         const cook_point *points, uint32_t run, import_arena *memory);

// Needs a triangle. Fails only for want of memory.
bool cook_bvh_build(cook_bvh *bvh, const cook_point *points, const uint32_t *indices,
                    uint32_t index_count, import_arena *memory);

// The same for triangles of which neighbours already follow one another.
bool cook_bvh_build_in_order(cook_bvh *bvh, const cook_point *points, const uint32_t *indices,
                             uint32_t index_count, import_arena *memory);

// That of the full mesh needs this too. `welded` gives the same point for all that lie in one
// place.
bool cook_bvh_list_corners(cook_bvh *bvh, const uint32_t *welded, uint32_t point_count,
                           import_arena *memory);

#endif
