// Which of a scene's objects the user has hidden or selected. Edit them, and then apply them.
#ifndef CULET_VIEWER_MARKS_H
#define CULET_VIEWER_MARKS_H

#include "scene.h"

typedef struct object_marks {
    const loaded_scene *scene;
    culet_renderer *renderer;
    uint32_t count;
    uint8_t *flags;   // CULET_HIDDEN and CULET_SELECTED, by an object's number
    uint8_t *applied; // those that its instances have
} object_marks;

// Starts from what the instances are. Free it after a failure too.
culet_result marks_create(object_marks *marks, const loaded_scene *scene, culet_renderer *renderer,
                          culet_error *error);
void marks_free(object_marks *marks);

void marks_set(object_marks *marks, uint32_t first, uint32_t count, uint8_t flag, bool is_set);
uint32_t marks_count(const object_marks *marks, uint8_t flag);

// Passes on to the instances what has changed.
culet_result marks_apply(object_marks *marks, culet_error *error);

// A box around the objects that have the flag, or that lack it; false if they draw nothing.
bool marks_bounds(const object_marks *marks, uint8_t flag, bool is_set, scene_contents *box);

#endif
