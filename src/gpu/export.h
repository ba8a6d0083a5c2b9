// Device memory that other APIs and processes can import, such as CUDA.
#ifndef CULET_GPU_EXPORT_H
#define CULET_GPU_EXPORT_H

#include "gpu/resource.h"

// Has a buffer, which is about to be created, get such memory to itself.
culet_result export_prepare(gpu_device *gpu, VkBufferCreateInfo *buffer,
                            VmaAllocationCreateInfo *place);

// Of a buffer of MEMORY_EXPORTED. Each call opens a new descriptor.
culet_result export_open(gpu_device *gpu, const gpu_resource *buffer, culet_exported_array *array);

#endif
