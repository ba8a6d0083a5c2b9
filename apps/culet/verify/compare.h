// What it means for a mode to agree with the reference.
#ifndef CULET_COMPARE_H
#define CULET_COMPARE_H

#include "output/picture.h"

// Depth is taken as bits, so that nothing is rounded or forgiven.
typedef struct surface_pictures {
    const uint32_t *raw_depth, *ids, *colors;
} surface_pictures;

typedef struct comparison {
    size_t differing; // pixels of another depth, ID or colour
    size_t first;     // the index of the first of them
} comparison;

comparison compare_surfaces(surface_pictures drawn, surface_pictures reference, size_t pixels);

// Of two pictures of one kind and size, bit for bit.
comparison compare_pictures(const picture *drawn, const picture *reference);

// The first rule that the counts of a frame in this mode break, or NULL.
const char *broken_count_rule(const culet_counts *counts, culet_mode mode,
                              const culet_counts *reference);

#endif
