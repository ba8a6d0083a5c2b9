// The one descriptor set that holds every texture and sampler, so that no draw has to bind any.
#ifndef CULET_GPU_TEXTURE_SET_H
#define CULET_GPU_TEXTURE_SET_H

#include "gpu/resource.h"

culet_result gpu_create_texture_set(gpu_device *gpu);
void gpu_destroy_texture_set(gpu_device *gpu);

// No unfinished frame may be using that index.
void gpu_set_texture(gpu_device *gpu, uint32_t index, const gpu_resource *image);

// Checks a sampler, and makes it if it is new.
culet_result gpu_prepare_sampler(gpu_device *gpu, const culet_sampler *sampler);
uint32_t gpu_sampler_index(const culet_sampler *sampler);

#endif
