// Leaves and wires lose their area when they are simplified, long before they have moved far.
#ifndef CULET_IMPORT_COOK_COVERAGE_H
#define CULET_IMPORT_COOK_COVERAGE_H

#include "cook/simplifier.h"

#define COOK_SMOOTHING 0.1F // the share of its area that any part may lose, as its bumps go

typedef struct cook_coverage {
    const cook_simplifier *simplifier;
    const uint32_t *roots;   // for each vertex, the first of its part
    uint32_t *numbers;       // for each vertex, that of its part
    struct cook_part *parts; // as they were, and as they are
    uint32_t part_count;
    float area;
    uint32_t leaf_count; // small parts with no locked vertex, if there are many
    bool is_foliage;     // they have most of the area
} cook_coverage;

float cook_area(const culet_level_desc *level, const cook_point *points);

// Looks at the parts before they are simplified. Fails only for want of memory.
bool cook_coverage_init(cook_coverage *c, const cook_simplifier *simplifier, const uint8_t *locks,
                        import_arena *memory);

// Sets `thinned` to the group with as many leaves as `level` has kept, but evenly spread; or
// empties it if few have gone. Fails only for want of memory.
bool cook_thin_leaves(const cook_coverage *c, const culet_level_desc *level,
                      culet_level_desc *thinned, import_arena *memory);

// Returns points with which the leaves of `level` have the area that all had before, and raises its
// error for what other thin parts have lost. NULL for want of memory.
const cook_point *cook_keep_coverage(const cook_coverage *c, culet_level_desc *level,
                                     import_arena *memory);

#endif
