// Which instances are solids. A surface is closed if each edge is run along as often one way as
// the other, so the scenes must not hold any that is nearly so.
#ifndef TESTS_SOLIDS_H
#define TESTS_SOLIDS_H

#include "oracle.h"

typedef struct solid {
    const oracle_instance **parts;
    size_t part_count;
    bool is_torn; // closed at rest, but not in its pose
} solid;

typedef struct solid_list {
    solid *solids;
    size_t count;
    const oracle_instance **instances;
} solid_list;

// Those that the view caps.
solid_list solids_of(const oracle_frame *frame);
void solids_free(solid_list *list);

#endif
