// Which rasterizer a device gets.
#ifndef CULET_GPU_RASTER_CHOICE_H
#define CULET_GPU_RASTER_CHOICE_H

#include "base/context.h"

// The rule of CULET_RASTER_AUTO.
culet_raster raster_for_device(const culet_device_info *info, uint32_t vendor);

// Replaces that in `info` by the one that was asked for, or says what the device lacks for it.
culet_result raster_choose(context *ctx, culet_raster asked, culet_device_info *info);

#define HARDWARE_RASTER_NEEDS "geometryShader"
#define COMPUTE_RASTER_NEEDS                                                                       \
    "shaderInt64, shaderBufferInt64Atomics, and subgroups of 4 to 64 with votes, ballots, "        \
    "arithmetic and shuffles"

#endif
