// Leaves and wires lose their area when they are simplified, long before they have moved far.
#ifndef CULET_IMPORT_COOK_COVERAGE_H
#define CULET_IMPORT_COOK_COVERAGE_H

#include "cook/simplifier.h"

typedef struct cook_coverage {
    const cook_simplifier *simplifier;
    const uint32_t *roots;   // for each vertex, the first of its part
    uint32_t *numbers;       // for each vertex, that of its part
    struct cook_part *parts; // as they were, and as they are
    uint32_t part_count;
    bool has_leaves; // many small parts with no locked vertex
} cook_coverage;

// Looks at the parts before they are simplified. Fails only for want of memory.
bool cook_coverage_init(cook_coverage *c, const cook_simplifier *simplifier, const uint8_t *locks,
                        import_arena *memory);

// Returns points with which the leaves of `level` have the area that all had before, and raises its
// error for what other thin parts have lost. NULL for want of memory.
const cook_point *cook_keep_coverage(const cook_coverage *c, culet_level_desc *level,
                                     import_arena *memory);

#endif
