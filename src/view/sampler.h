// A view that takes more than one sample of colour has a hidden second view, its sampler, which
// draws and lights those. The view itself then draws its pixels' centres, and does not light them.
#ifndef CULET_VIEW_SAMPLER_H
#define CULET_VIEW_SAMPLER_H

#include "view/view.h"

static inline bool needs_sampler(const view *v)
{
    return v->settings.look.samples > 1 && !v->settings.no_scene && !v->drawer.draw;
}

// Has a view's sampler follow it.
void sampler_configure(const view *whole, view *sampler);

// Right of a pixel's centre and below it. Each sample has a column and a row of its own.
float2 sample_offset(uint32_t index, uint32_t count);

#endif
