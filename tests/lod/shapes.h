// Generated meshes, each within about 1 of its origin.
#ifndef TESTS_LOD_SHAPES_H
#define TESTS_LOD_SHAPES_H

#include <culet/culet_import.h>

typedef enum shape_kind {
    SHAPE_SPHERE,
    SHAPE_TORUS,
    SHAPE_BLOB,
    SHAPE_SPIKES, // thin parts
    SHAPE_GEAR,   // hard edges, with a normal for each face
    SHAPE_SHEET,  // open, wavy over x and y from -1 to 1, red where x < 0 and blue elsewhere
    SHAPE_COUNT,
} shape_kind;

extern const char *const shape_names[SHAPE_COUNT];

enum { SHAPE_COLUMNS = 64, SHAPE_ROWS = 32, SHAPE_CORNERS = 6 * SHAPE_COLUMNS * SHAPE_ROWS };

// Triangles with three vertices each of their own.
typedef struct shape {
    float positions[SHAPE_CORNERS][3], normals[SHAPE_CORNERS][3], colors[SHAPE_CORNERS][4];
    culet_mesh_desc desc;
} shape;

// Free it with free().
shape *shape_create(shape_kind kind);

// `desc` gives the options.
culet_cooked *shape_cook(shape_kind kind, culet_cook_desc desc);

culet_mesh shape_upload(shape_kind kind, culet_cook_desc desc, culet_renderer *renderer);

#endif
