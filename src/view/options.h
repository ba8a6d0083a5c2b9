// What a view draws of the scene: its layers, clip planes, sides and widths.
#ifndef CULET_VIEW_OPTIONS_H
#define CULET_VIEW_OPTIONS_H

#include "gpu/gpu.h"

#include "shared/camera.h"
#include "shared/options.h"

culet_result options_check(const gpu_device *gpu, const char *label,
                           const culet_draw_options *options);

// Of lines or of points, given the device's own limit for them.
float options_widest(const gpu_device *gpu, float by_hardware);

bool options_clip(const culet_draw_options *options);

static inline bool options_cap(const culet_draw_options *options)
{
    return options_clip(options) && !options->no_caps;
}

options_record options_for_picture(const culet_draw_options *options, const culet_look *look,
                                   const camera_record *projection);

// No face of a caster is culled: a single-sided wall keeps the sun out from either side.
options_record options_for_casters(const culet_draw_options *options,
                                   const camera_record *projection);

#endif
