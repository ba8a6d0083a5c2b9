// The ways in which a camera may be given to the library, or read back from it.
#ifndef TESTS_RIGS_H
#define TESTS_RIGS_H

#include "lens.h"
#include "stage.h"

typedef enum rig_kind {
    RIG_PLAIN,
    RIG_MATRICES,
    RIG_READ_MATRICES,
    RIG_INTRINSICS, // these and the rest are plain for an orthographic camera
    RIG_READ_INTRINSICS,
    RIG_STEREO,
    RIG_PANORAMA,
} rig_kind;

typedef struct rig {
    rig_kind kind;
    culet_clip_space clip;
    int eye;
    double separation, convergence;
} rig;

rig any_rig(const stage *s, dice *d);

// Makes `camera` into the one for the view. The lens never comes from that, but from what the
// library was given or has given back.
lens rig_apply(const rig *r, culet_rect viewport, culet_camera *camera);

#endif
