// Reads a hierarchy as the renderer does, and cuts surfaces out of it. Needs no GPU.
#ifndef TESTS_LOD_CUTS_H
#define TESTS_LOD_CUTS_H

#include "base/arena.h"

#include <culet/culet_import.h>

typedef struct pages {
    const culet_hierarchy *hierarchy;
    const culet_page_info *infos;
    culet_page *contents;
    const uint32_t **parents;
    uint32_t count, levels;
    import_arena *memory;
} pages;

// Room for the contents of one page.
culet_page page_room(const culet_hierarchy *hierarchy, const culet_page_info *info,
                     import_arena *memory);

// Asserts all that the renderer relies on: order, sources, parents, boxes and errors.
pages pages_read(const culet_hierarchy *hierarchy, import_arena *memory);

// Each gives triangles with three vertices of their own, and of the attributes the first UVs.
culet_mesh_desc cut_at_level(const pages *all, uint32_t level);
culet_mesh_desc cut_at_error(const pages *all, float error);
culet_mesh_desc cut_at_random(const pages *all, uint32_t *random);

// Of the pages that the level was made of.
float greatest_error(const pages *all, uint32_t level);

// How many edges of a cut have no twin that runs the other way between the same places.
uint32_t count_open_edges(const culet_mesh_desc *cut);

// The share of a square from -1 to 1 that a cut hides, seen from the front and a little above.
double measure_coverage(const culet_mesh_desc *cut);

#endif
