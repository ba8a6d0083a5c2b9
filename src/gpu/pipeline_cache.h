// Compiled pipelines, kept from one run to the next.
#ifndef CULET_GPU_PIPELINE_CACHE_H
#define CULET_GPU_PIPELINE_CACHE_H

#include "gpu/gpu.h"

culet_result gpu_create_pipeline_cache(gpu_device *gpu, const void *saved, size_t size);

// As culet_vulkan_save_pipelines().
culet_result gpu_save_pipeline_cache(gpu_device *gpu, void *bytes, size_t *size);

#endif
