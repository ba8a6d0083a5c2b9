// Stands in for an engine that has a Vulkan device of its own, with synchronization validation on.
// To stay short, it ends the program when a call fails.
#ifndef ENGINE_H
#define ENGINE_H

#include <culet/culet_vulkan.h>

#include <stdatomic.h>

typedef struct engine {
    culet_host_device host; // ready for culet_vulkan_desc
    VkPhysicalDeviceFeatures features;
    VkPhysicalDeviceVulkan12Features features12;
    VkPhysicalDeviceVulkan13Features features13;
    VkQueue queue;
    VkCommandPool pool;
    VkDebugUtilsMessengerEXT messenger;
    atomic_int complaints; // of the validation layer
} engine;

typedef struct engine_image {
    VkImage image;
    VkImageView view;
    VkDeviceMemory memory;
    VkFormat format;
    VkExtent2D extent;
} engine_image;

void check_vulkan(VkResult result, const char *what);
#define VK(call) check_vulkan(call, #call)

// Prefers a real GPU.
void engine_start(engine *e);

// Returns how often the validation layer spoke.
int engine_stop(engine *e);

VkSemaphore engine_create_timeline(const engine *e);
void engine_wait(const engine *e, VkSemaphore timeline, uint64_t value);

// An attachment of a colour format, or of D32_SFLOAT.
engine_image engine_create_image(const engine *e, VkFormat format, VkExtent2D extent);
void engine_destroy_image(const engine *e, const engine_image *image);

// Orders all earlier uses of a colour image before all later ones.
void engine_barrier(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to);

// Copies an image that is in `layout`, and leaves it in TRANSFER_SRC_OPTIMAL. A depth image must be
// in that layout already.
void engine_read(const engine *e, const engine_image *image, VkImageLayout layout, void *pixels,
                 size_t bytes);

// Saves an image of four 8-bit channels as a PPM file.
void engine_save(const engine *e, const engine_image *image, VkImageLayout layout,
                 const char *path);

#endif
