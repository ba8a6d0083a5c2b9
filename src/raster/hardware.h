// What those who draw with the hardware rasterizer share, the host among them.
#ifndef CULET_RASTER_HARDWARE_H
#define CULET_RASTER_HARDWARE_H

#include "raster/raster.h"

draw_list use_bin_draws(frame *f, const cull_job *job, uint32_t phase, uint32_t list);
VkCullModeFlags culled_faces(const cull_job *job, uint32_t pipeline);

void merge_visibility(frame *f, const rasterizer *self, const cull_job *job);

#endif
