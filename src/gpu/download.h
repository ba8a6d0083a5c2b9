// Copies finished results to the host. Where the device has a copy engine, it does so beside the
// frames that follow.
#ifndef CULET_GPU_DOWNLOAD_H
#define CULET_GPU_DOWNLOAD_H

#include "gpu/resource.h"

// Starts zeroed, and has one copy under way at most.
typedef struct gpu_download {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkSemaphore timeline;
    uint64_t submitted;
} gpu_download;

typedef struct download_part {
    const gpu_resource *from, *to; // of MEMORY_DOWNLOADED and MEMORY_READBACK
    uint64_t bytes;
} download_part;

// The copy follows all that has been submitted. Neither the graph nor the device's timeline knows
// of it, so finish it before its buffers are written or retired, and before the next one.
culet_result download_submit(gpu_device *gpu, gpu_download *download, const download_part *parts,
                             size_t count);
culet_result download_finish(gpu_device *gpu, const gpu_download *download, culet_wait wait);

// Waits for its copy.
void download_destroy(gpu_device *gpu, gpu_download *download);

#endif
