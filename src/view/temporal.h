// Temporal anti-aliasing: when a view's history holds, and where its samples lie.
#ifndef CULET_VIEW_TEMPORAL_H
#define CULET_VIEW_TEMPORAL_H

#include "view/view.h"

#include "shared/temporal.h"

static const culet_sampler HISTORY_FILTER = {
    .wrap_u = CULET_CLAMP, .wrap_v = CULET_CLAMP, .mips = CULET_MIPS_NONE};

// Of the history that the view's next frame adds to; 0 if that frame has to start one.
uint32_t temporal_age(const view *v);

static inline uint32_t temporal_next_age(uint32_t age)
{
    return age + 1 < 2 * TEMPORAL_PHASES ? age + 1 : TEMPORAL_PHASES;
}

// Of a frame's samples from the centres of the sampler's pixels.
float2 temporal_offset(uint32_t age);

#endif
