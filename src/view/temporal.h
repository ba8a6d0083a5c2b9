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

// All the images of a history, in the order in which a capture holds them.
enum { TEMPORAL_PARTS = 4 };
typedef struct temporal_part {
    gpu_resource *image; // of the size that it has texels for
    uint32_t texel_bytes;
    bool has_owners; // in the bits of OWNER_MASK, in the first two words of each texel
} temporal_part;

// Of a view whose history's `temporal_age` is above 0.
temporal_part temporal_part_of(const view *v, uint32_t index);

// For a replay: makes the images of a history of this age, for the caller to fill.
culet_result temporal_prepare_history(gpu_device *gpu, view *v, uint32_t age);

#endif
