// One Vulkan device, the queue that does all its work, and the timeline that says how far that has
// come. A second queue may copy results to the host.
#ifndef CULET_GPU_GPU_H
#define CULET_GPU_GPU_H

#include "base/array.h"
#include "gpu/functions.h"

#include <culet/culet_vulkan.h>
#include <vk_mem_alloc.h>

// Returns from the caller, naming what it was doing, unless a Vulkan call succeeds.
#define TRY_VK(gpu, call, doing) TRY(gpu_check(gpu, call, doing))

enum { SAMPLER_COUNT = 3 * 3 * 3 * 2 * 2 };       // of culet_sampler
enum { TEXTURE_IMAGES = 2 * CULET_MAX_TEXTURES }; // each may have a premultiplied copy

typedef struct gpu_device {
    context *ctx;
    vulkan_functions vk;
    culet_host_device host; // zero unless the instance and the device are borrowed
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    bool has_debug_names;
    bool checks_memory;
    culet_raster asked_raster;
    uint32_t max_cluster_work, max_primitive_bits; // 0 for no limit of the user's
    VkSurfaceKHR surface;                          // if it has a window
    struct swapchain *swapchain;

    VkPhysicalDevice physical;
    culet_device_info info;
    VkPhysicalDeviceLimits limits;
    uint32_t queue_family, copy_family; // the same, unless the device has a copy engine
    uint32_t timestamp_bits;

    VkDevice device;
    VkQueue queue, copy_queue;
    VmaAllocator allocator;
    bool can_export;
    VmaPool export_pool;                    // made when first needed
    VkExportMemoryAllocateInfo export_info; // which that pool points to
    VkDescriptorSetLayout image_set_layout;
    VkDescriptorSetLayout texture_set_layout;
    VkDescriptorPool texture_pool;
    VkDescriptorSet texture_set;
    VkSampler samplers[SAMPLER_COUNT];
    VkPipelineLayout pipeline_layout;
    VkPipelineCache pipeline_cache;

    VkSemaphore timeline;
    uint64_t submitted, finished; // values of the timeline
    bool lost;

    struct gpu_batch *batches;
    struct gpu_resource *retired; // waiting for the GPU to finish with them
    uint64_t bytes, peak_bytes;   // of all resources
} gpu_device;

// `gpu` starts zeroed. Close it whether or not this succeeds, once its queue has finished.
culet_result gpu_open(gpu_device *gpu, context *ctx, const culet_renderer_desc *desc,
                      const culet_vulkan_desc *vulkan);
void gpu_close(gpu_device *gpu);

// Turns a Vulkan failure into ours. `doing` completes "... while".
culet_result gpu_check(gpu_device *gpu, VkResult result, const char *doing);

// Names an object for debuggers and validation messages.
void gpu_name(const gpu_device *gpu, VkObjectType type, uint64_t object, const char *name);

// A semaphore that counts from 0.
culet_result gpu_create_timeline(gpu_device *gpu, VkSemaphore *timeline);

// Waits for a value of one, if `wait` says so, and gives the value that it has.
culet_result gpu_read_timeline(gpu_device *gpu, VkSemaphore timeline, uint64_t value,
                               culet_wait wait, uint64_t *reached);

// Whether the queue has reached a value of its timeline. Frees what it has finished with.
culet_result gpu_reach(gpu_device *gpu, uint64_t value, culet_wait wait);

#endif
