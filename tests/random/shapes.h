// Random meshes.
#ifndef TESTS_SHAPES_H
#define TESTS_SHAPES_H

#include "dice.h"

#include <culet/culet.h>

enum { SHAPE_VERTICES = 17 * 17, SHAPE_INDICES = 16 * 16 * 6, SHAPE_LEVELS = 3 };

typedef enum shape_kind {
    SHAPE_BOX,
    SHAPE_SHEET,
    SHAPE_SPHERE,
    SHAPE_SLIVERS,
    SHAPE_FINS, // faces along the axes, which a camera on an axis sees edge-on
    SHAPE_EMPTY,
    SHAPE_KINDS,
} shape_kind;

// `desc` points into the rest, so a shape cannot be moved.
typedef struct shape {
    culet_mesh_desc desc;
    vector center; // it lies within about 1 of this
    float positions[3 * SHAPE_VERTICES];
    uint32_t indices[1 + SHAPE_LEVELS][SHAPE_INDICES];
    culet_level_desc levels[SHAPE_LEVELS];
} shape;

void shape_make(shape *s, dice *d, shape_kind kind);

#endif
