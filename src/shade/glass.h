// Translucent surfaces, over the light of the solid ones.
#ifndef CULET_SHADE_GLASS_H
#define CULET_SHADE_GLASS_H

#include "frame/frame.h"
#include "view/view.h"

// Makes room for the passes below.
culet_result glass_prepare(const scene *s, const view_settings *settings, view_targets *targets);

// Returns how many draw calls it took.
uint32_t add_glass(frame *f, const view_targets *targets, pictures_args pictures);

#endif
