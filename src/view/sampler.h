// A view that takes more than one sample of colour, at once or over time, has a hidden second
// view, its sampler, which draws and lights those. The view itself then draws its pixels' centres,
// and does not light them.
#ifndef CULET_VIEW_SAMPLER_H
#define CULET_VIEW_SAMPLER_H

#include "view/view.h"

static inline bool is_temporal(const view *v)
{
    return v->settings.look.temporal && !v->drawer.draw;
}

static inline bool needs_sampler(const view *v)
{
    return is_temporal(v) || (v->settings.look.samples > 1 && !v->drawer.draw);
}

uint2 sampler_size(const view_settings *whole);

// Makes the view's sampler if it has none, and has it follow the view.
culet_result sampler_prepare(context *ctx, view *whole);

// Right of a pixel's centre and below it. Each sample has a column and a row of its own.
float2 sample_offset(uint32_t index, uint32_t count);

#endif
