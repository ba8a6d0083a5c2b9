// Recording and submitting one command buffer, which has a pool of its own.
#ifndef CULET_GPU_COMMANDS_H
#define CULET_GPU_COMMANDS_H

#include "gpu/gpu.h"

// Makes whichever of the two is null, and starts recording afresh.
culet_result commands_begin(gpu_device *gpu, uint32_t family, VkCommandPool *pool,
                            VkCommandBuffer *commands);

// Either may be null. A value counts only for a timeline semaphore.
typedef struct batch_signals {
    VkSemaphore wait, signal;
    uint64_t wait_value, signal_value;
} batch_signals;

// Ends the recording. `timeline` reaches `value` once the commands have finished.
culet_result commands_submit(gpu_device *gpu, VkQueue queue, VkCommandBuffer commands,
                             VkSemaphore timeline, uint64_t value, const batch_signals *others);

#endif
