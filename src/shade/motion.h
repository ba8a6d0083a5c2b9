// How far what is visible has come since a view's frame before.
#ifndef CULET_SHADE_MOTION_H
#define CULET_SHADE_MOTION_H

#include "frame/frame.h"
#include "view/view.h"

// Writes CULET_MOTION.
void add_motion(frame *f, const view *v, pictures_args pictures);

// The same and more, of the samples of a temporal view whose history has this age.
void add_tracks(frame *f, const view *v, pictures_args pictures, uint32_t age);

// After those two: keeps what the next frame's need.
culet_result add_keep_scene(frame *f, view *v, kept_scene *kept);

#endif
