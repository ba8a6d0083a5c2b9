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
} stage;

stage stage_make(dice *d);

// For a mesh that lies around `center`. A wall is big enough to hide much.
culet_transform stage_place(const stage *s, dice *d, vector center, bool is_wall);
void stage_nudge(const stage *s, dice *d, culet_transform *transform);

// Gives every field, as the oracle needs.
culet_camera stage_camera(const stage *s, dice *d);
void stage_change_lens(const stage *s, dice *d, culet_camera *camera);
void stage_drift(const stage *s, dice *d, culet_camera *camera);
void stage_turn(dice *d, culet_camera *camera, double amount);

#endif
