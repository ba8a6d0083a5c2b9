// A random view, and its twin: the same in all but that it draws everything.
#ifndef TESTS_VIEWERS_H
#define TESTS_VIEWERS_H

#include "rigs.h"
#include "world.h"

enum { TESTED, TWIN, PAIR };
enum { OUTPUTS = CULET_BASE_COLOR + 1 };

typedef struct viewer {
    culet_renderer *renderer;
    dice *dice;
    const stage *stage;
    const world *world;
    uint32_t max_size;
    uint32_t period;     // it is drawn in one frame of so many
    culet_camera camera; // of which the rig makes the desc's, and the lens
    rig rig;
    lens lens;
    culet_view_desc desc;
    culet_view views[PAIR];
    oracle_frame earlier; // what motion is measured from; without instances if there is nothing
} viewer;

viewer viewer_create(culet_renderer *renderer, dice *d, const stage *s, const world *w,
                     uint32_t max_size);
void viewer_destroy(viewer *v);

// One frame's worth of changes, which may be none.
void viewer_edit(viewer *v);

// The caller frees its instances.
oracle_frame viewer_frame(const viewer *v);

// Notes that it has been in a frame. Returns what that frame's motion is from, as `earlier`, for
// the caller to free.
oracle_frame viewer_note_frame(viewer *v);

static inline size_t picture_bytes(const culet_view_desc *view, culet_output output)
{
    size_t values = output == CULET_LINEAR    ? 4
                    : output == CULET_NORMALS ? 3
                    : output == CULET_MOTION  ? 2
                                              : 1;
    return values * sizeof(uint32_t) * view->width * view->height;
}

#endif
