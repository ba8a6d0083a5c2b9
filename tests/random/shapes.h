// Random meshes. At rest, each is either exactly closed or wide open.
#ifndef TESTS_SHAPES_H
#define TESTS_SHAPES_H

#include "dice.h"

#include <culet/culet.h>

enum { SHAPE_VERTICES = 33 * 33 + 4, SHAPE_INDICES = (32 * 32 + 2) * 6, SHAPE_LEVELS = 3 };
enum { SHAPE_JOINTS = 5, SHAPE_INFLUENCES = 6, SHAPE_TARGETS = 2 };

typedef enum shape_kind {
    SHAPE_BOX,
    SHAPE_SHEET,
    SHAPE_SPHERE,
    SHAPE_SLIVERS,
    SHAPE_FINS, // faces along the axes, which a camera on an axis sees edge-on
    SHAPE_EMPTY,
    SHAPE_KINDS,
    SHAPE_LARGE, // culled by clusters; too slow to draw as often as the others
    SHAPE_TRAY,  // five faces of a box,
    SHAPE_LID,   // and the sixth
} shape_kind;

// `desc` points into the rest, so a shape cannot be moved.
typedef struct shape {
    culet_mesh_desc desc;
    vector center;
    double unit; // it lies within about this of its centre
    bool is_large;
    float positions[3 * SHAPE_VERTICES];
    uint32_t indices[1 + SHAPE_LEVELS][SHAPE_INDICES];
    culet_level_desc levels[SHAPE_LEVELS];
    uint8_t clusters[(1 + SHAPE_LEVELS) * SHAPE_INDICES / 3];
    float normals[3 * SHAPE_VERTICES], colors[4 * SHAPE_VERTICES], tangents[4 * SHAPE_VERTICES];
    float uvs[2][2 * SHAPE_VERTICES];
    uint16_t joints[SHAPE_INFLUENCES * SHAPE_VERTICES];
    float weights[SHAPE_INFLUENCES * SHAPE_VERTICES];
    float offsets[SHAPE_TARGETS][3 * SHAPE_VERTICES];
    culet_morph_target targets[SHAPE_TARGETS];
} shape;

void shape_make(shape *s, dice *d, shape_kind kind);

// Winds its triangles the other way, if they have indices.
void shape_turn_inside_out(shape *s);

// Reads the shape's vertices and indices in another way.
void shape_set_topology(shape *s, culet_topology topology);

// Measures it in another unit, which its instances undo.
void shape_rescale(shape *s, double unit_length);

// Gives it a skin, morph targets or both. If it may tear, a pose opens its seams.
void shape_rig(shape *s, dice *d, bool may_tear);

typedef struct pose {
    float joints[SHAPE_JOINTS][12];
    float weights[SHAPE_TARGETS];
} pose;

// From a twitch to a leap far out of the shape's bounds.
pose shape_pose(const shape *s, dice *d);

#endif
