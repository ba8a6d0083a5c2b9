// A window's images, made anew whenever the window outgrows or outdates them.
#ifndef CULET_GPU_SWAPCHAIN_H
#define CULET_GPU_SWAPCHAIN_H

#include "gpu/batch.h"

typedef struct swapchain_image {
    VkImage image;
    VkImageView view;
    VkSemaphore drawn; // only acquiring the image again shows that presenting has used it
} swapchain_image;

typedef struct swapchain {
    struct swapchain *older;  // replaced, and waiting to be destroyed
    uint64_t last_submission; // once it has been replaced
    VkSwapchainKHR handle;
    VkFormat format;
    VkExtent2D size, asked_size;
    bool no_vsync, is_outdated;
    ARRAY(swapchain_image) images;

    // An image that has been acquired stays so, through failures, until it has been presented.
    bool holds_image;
    uint32_t held;
    VkSemaphore held_when;
} swapchain;

// Makes sure that gpu->swapchain holds an image. CULET_NOT_READY if the window cannot give one.
culet_result swapchain_acquire(gpu_batch *batch, VkExtent2D size, bool no_vsync);

// Submits the batch, which draws the held image, and presents that.
culet_result swapchain_submit(gpu_batch *batch);
culet_result swapchain_present(gpu_device *gpu);

void gpu_destroy_swapchains(gpu_device *gpu);

#endif
