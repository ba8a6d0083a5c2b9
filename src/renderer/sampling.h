#ifndef CULET_RENDERER_SAMPLING_H
#define CULET_RENDERER_SAMPLING_H

#include "renderer/plan.h"

// The plan's sets from `first_set` on draw a sampler's centres. Has them draw its first sample
// instead, and repeats all but the shadow maps for each further one.
void plan_samples(const scene *s, frame_plan *plan, const view_order *order, size_t first_set);

#endif
