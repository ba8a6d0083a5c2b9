// A random view, and its twin: the same in all but that it draws everything.
#ifndef TESTS_VIEWERS_H
#define TESTS_VIEWERS_H

#include "stage.h"

enum { TESTED, TWIN, PAIR };

typedef struct viewer {
    culet_renderer *renderer;
    dice *dice;
    const stage *stage;
    uint32_t max_size;
    uint32_t period; // it is drawn in one frame of so many
    culet_view_desc desc;
    culet_view views[PAIR];
} viewer;

viewer viewer_create(culet_renderer *renderer, dice *d, const stage *s, uint32_t max_size);
void viewer_destroy(viewer *v);

// One frame's worth of changes, which may be none.
void viewer_edit(viewer *v);

#endif
