// A small scene, built and changed one call at a time, that touches the whole API.
#ifndef TESTS_SCRIPT_H
#define TESTS_SCRIPT_H

#include "fixture.h"

#include <culet/culet_canvas.h>
#include <culet/culet_diagnostics.h>
#include <culet/culet_pick.h>

enum {
    SCRIPT_SIDE = 16,
    SCRIPT_PIXELS = SCRIPT_SIDE * SCRIPT_SIDE,
    SCRIPT_CROWD = 1024, // enough for their moves to be streamed; few of them are in sight
};

typedef struct props {
    culet_renderer *r;
    culet_mesh meshes[3]; // plain, with a level, and posed
    culet_texture texture;
    culet_material materials[3]; // by alpha mode
    culet_instance instances[3], crowd[SCRIPT_CROWD];
    culet_move_set moving;
    culet_light light;
    culet_canvas canvas;
    culet_sprite sprites[2];
    culet_view view, second_view;
    culet_readback readback;
    culet_batch batch;
    culet_capture *capture;
    int moves;
    uint32_t presents;
    uint32_t answer[SCRIPT_PIXELS]; // what the latest step that reads anything was given
} props;

// Each step is one call that can fail, so it can be tried again. The first makes `view`.
typedef struct step {
    const char *name;
    culet_result (*run)(props *p);
    bool needs_frame; // since the step before
    bool may_draw;    // though it fails, as a batch may once its first frame is submitted
} step;

extern const step script[];
extern const size_t script_length;

#endif
