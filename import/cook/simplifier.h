// meshoptimizer's simplifier, and a mesh in the form that it needs.
#ifndef CULET_IMPORT_COOK_SIMPLIFIER_H
#define CULET_IMPORT_COOK_SIMPLIFIER_H

#include "base/arena.h"
#include "cook/cube.h"

#include <culet/culet.h>

enum { COOK_FEWEST_TRIANGLES = 8 }; // that are worth a level

// Open edges often rest on others, and a crack between them would show what lies behind. So they
// stay until the whole mesh is only ten times the size of its error.
#define COOK_BORDER_ERROR 0.1F

typedef struct cook_simplifier {
    const culet_mesh_desc *mesh;
    cook_cube cube;
    cook_point *points;    // in the cube, whose side is the unit of errors too
    uint32_t *welded;      // for each point, the first in the same place
    culet_level_desc full; // the triangles whose corners lie in three places
    bool is_mostly_fans;   // and must not be simplified
    uint8_t *seams;        // meshoptimizer's flag for each vertex on one; NULL if none is
    float *attributes;
    size_t attribute_count;
    float emphasis; // on attributes, in the choice of what to remove; 1 at first
} cook_simplifier;

// The mesh is indexed. Fails only for want of memory.
bool cook_simplifier_init(cook_simplifier *s, const culet_mesh_desc *mesh, import_arena *memory);

// `indices` has room for those of `source`; `locks` and `options` are meshoptimizer's. The error is
// its estimate, which alone accounts for normals, colours and UVs, and is at most `ceiling`.
culet_level_desc cook_simplify(const cook_simplifier *s, const culet_level_desc *source,
                               uint32_t *indices, uint32_t triangles, const uint8_t *locks,
                               float ceiling, unsigned options);

#endif
