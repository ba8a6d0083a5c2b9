// Random transforms and cameras.
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "dice.h"

#include <culet/culet.h>

// Where an episode takes place.
typedef struct stage {
    vector site;
    double radius;
    bool is_gridded; // things line up, so that faces abut and tie, and edges cross samples
    bool is_plain; // no traits, draw options, rigs or extra outputs, so the paths without them run
    bool is_cut;   // its views mostly have clip planes
    bool has_panoramas;
    bool has_effects;     // transmission and ambient occlusion
    bool has_hierarchies; // among its meshes
} stage;

// What a stage may have. All but the first need pipelines of their own, which a software device is
// slow to compile.
typedef enum extras {
    EXTRAS_NONE,
    EXTRAS_OPTIONS,
    EXTRAS_PLANES,    // and options
    EXTRAS_PANORAMAS, // and planes
    EXTRAS_EFFECTS,   // and options
    EXTRAS_ALL,
} extras;

stage stage_make(dice *d, extras allowed);

typedef enum role {
    ROLE_PROP,
    ROLE_WALL,   // big enough to hide much
    ROLE_ROUND,  // as big, and not flattened, so that its rim turns away over many pixels
    ROLE_NEEDLE, // long, and so thin that snapping turns its triangles over
} role;

// For a mesh that lies within about `unit_length` of `center`.
culet_transform stage_place(const stage *s, dice *d, vector center, double unit_length, role part);
void stage_nudge(const stage *s, dice *d, culet_transform *transform);

// A point of the stage, and the normal of a plane through it.
void stage_plane(const stage *s, dice *d, vector *point, vector *normal);

// Gives every field, as the oracle needs.
culet_camera stage_camera(const stage *s, dice *d);
void stage_change_lens(const stage *s, dice *d, culet_camera *camera);
void stage_drift(const stage *s, dice *d, culet_camera *camera);
void stage_aim(culet_camera *camera, vector point);
void stage_turn(dice *d, culet_camera *camera, double amount);

#endif
