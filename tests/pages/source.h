// Stands between a renderer and a hierarchy, as a slow or damaged disk would.
#ifndef TESTS_SOURCE_H
#define TESTS_SOURCE_H

#include <culet/culet.h>

#include <stdatomic.h>

typedef struct source {
    culet_hierarchy desc; // that streams
    const culet_hierarchy *whole;
    atomic_bool is_stuck; // reads wait until it is cleared
    atomic_uint reads, holders;
    atomic_uint broken_page;             // plus 1
    void (*spoil)(culet_page *contents); // what happens to that page; else it cannot be read
} source;

// The source must stay where it is.
culet_mesh_desc source_open(source *s, const culet_hierarchy *whole);

#endif
