// How a mesh's triangles connect, to find the shapes that meshoptimizer handles badly. `welded`
// gives for each vertex the first in the same place.
#ifndef CULET_IMPORT_COOK_CONNECTIVITY_H
#define CULET_IMPORT_COOK_CONNECTIVITY_H

#include "base/arena.h"

#include <culet/culet.h>

// meshoptimizer takes time by the square of the triangles that meet in one place, so a mesh that is
// mostly large fans is kept from it. `corners` is a zero for each vertex, to count with.
bool cook_is_mostly_fans(const uint32_t *indices, uint32_t index_count, const uint32_t *welded,
                         uint32_t *corners);

// For each vertex, the first of its part; NULL for want of memory. Triangles connect by their
// vertices, and unless `welded` is NULL, also where those lie in one place.
uint32_t *cook_find_parts(const uint32_t *indices, uint32_t index_count, const uint32_t *welded,
                          uint32_t point_count, import_arena *memory);

// How many of those parts there are; 0 for want of memory.
uint32_t cook_count_parts(const uint32_t *indices, uint32_t index_count, const uint32_t *welded,
                          uint32_t point_count, import_arena *memory);

enum { COOK_SHORT_BORDER = 1, COOK_LONG_BORDER };

// Gives each vertex 0, or the kind of open border that it is on. A long one has at least `length`
// places. Fails only for want of memory.
bool cook_find_borders(const culet_mesh_desc *mesh, const uint32_t *welded, uint32_t length,
                       uint8_t *borders);

// meshoptimizer passes over the whole mesh until nothing collapses. Along a pleated strip each
// pass may free only the next pleat, so such a part is cut into lengths by rings of vertices that
// must stay. Sets `*is_cut` to a flag for each vertex that `welded` gives, or to NULL if no part is
// that long. Fails only for want of memory.
bool cook_cut_thin_parts(const culet_level_desc *level, const uint32_t *welded,
                         uint32_t vertex_count, bool **is_cut, import_arena *memory);

#endif
