// Counting the pixels of each id.
#ifndef CULET_SHARED_COVERAGE_H
#define CULET_SHARED_COVERAGE_H

#include "language.h"

// A work group's tile. Each thread walks down one column.
SHARED_CONSTANT(COVERAGE_COLUMNS, 64);
SHARED_CONSTANT(COVERAGE_ROWS, 16);

// All zero while it is vacant. The least coordinates are inverted, so that all four are maxima.
SHARED_STRUCT(coverage_record)
{
    uint id;
    uint pixels;
    uint not_left;
    uint not_top;
    uint right;
    uint bottom;
};

SHARED_STRUCT(coverage_args)
{
    POINTER(coverage_record) table; // hashed by id, and never more than half full
    POINTER(coverage_record) list;  // what it holds in the end, in any order
    POINTER(uint) count;            // of the list
    uint2 origin;
    uint2 size;
    uint table_size;
};

#endif
