// One submission, with the memory that lives just as long: commands, descriptors and staging.
#ifndef CULET_GPU_BATCH_H
#define CULET_GPU_BATCH_H

#include "gpu/commands.h"
#include "gpu/resource.h"

typedef struct gpu_batch {
    gpu_device *gpu;
    struct gpu_batch *next;
    uint64_t submission; // the batch is free once the timeline has reached this

    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkDescriptorPool descriptor_pool;
    uint32_t descriptor_sets; // the pool's size
    uint32_t sets_left;       // of those reserved

    VkSemaphore acquired; // the last that it waited for before drawing to a window

    gpu_resource *staging;
    uint64_t staging_used;
    uint32_t lean_uses;    // how many times running the staging buffer was mostly empty
    uint64_t staged_bytes; // in this use, whichever buffer they went to
} gpu_batch;

// Memory that the CPU fills and the batch's commands read.
typedef struct gpu_staged {
    gpu_resource *buffer;
    uint64_t offset;
    void *data;
} gpu_staged;

// Finds or makes a free batch and starts recording. One that is never submitted stays free.
culet_result gpu_begin_batch(gpu_device *gpu, gpu_batch **batch);

culet_result batch_stage(gpu_batch *batch, uint64_t bytes, gpu_staged *staged);

// Call once, before any set is taken.
culet_result batch_reserve_descriptors(gpu_batch *batch, uint32_t sets);
culet_result batch_take_descriptors(gpu_batch *batch, VkDescriptorSet *set);

culet_result batch_submit(gpu_batch *batch, const batch_signals *others);

void gpu_destroy_batches(gpu_device *gpu);

#endif
