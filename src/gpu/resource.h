// Buffers and images, and their destruction once the GPU has finished with them.
#ifndef CULET_GPU_RESOURCE_H
#define CULET_GPU_RESOURCE_H

#include "gpu/gpu.h"

enum { MAX_PARTS = 16, GUARD_BYTES = 256 };

// What last touched a buffer, or one mip of one layer of an image. The render graph keeps it.
typedef struct gpu_state {
    VkPipelineStageFlags2 write_stages; // of the last write or change of layout
    VkAccessFlags2 write_access;
    VkPipelineStageFlags2 read_stages; // of the reads since
    uint32_t visible_to;               // a bit for each kind of use that has waited for the write
    VkImageLayout layout;
    bool has_contents;
} gpu_state;

typedef enum gpu_memory {
    MEMORY_DEVICE,
    MEMORY_DOWNLOADED, // the same, and the copy queue reads it
    MEMORY_EXPORTED,   // the same, and other APIs may import it
    MEMORY_UPLOAD,     // mapped; the CPU writes it in order
    MEMORY_READBACK,   // mapped; the CPU reads it
} gpu_memory;

typedef struct gpu_resource {
    const char *name; // a constant
    VmaAllocation allocation;
    uint64_t allocated_bytes;

    VkBuffer buffer;
    uint64_t bytes;
    VkDeviceAddress address;
    unsigned char *mapped;
    // When memory is checked, a device buffer lies within this one, between two guards.
    struct gpu_resource *surround;

    VkImage image;
    bool is_borrowed; // its image and view are not ours
    VkImageAspectFlags aspect;
    uint32_t width, height;
    uint32_t mips, layers;             // 1 and 1 for a buffer
    VkImageView view;                  // of everything
    VkImageView part_views[MAX_PARTS]; // of each mip that is stored to, or each layer of an array
    VkImageView attachment_view;       // if it is drawn to in another format

    uint64_t last_submission;
    struct gpu_resource *next_retired;

    uint32_t graph_index; // a hint at its place among a graph's imports
    gpu_state states[];   // by layer, then mip
} gpu_resource;

typedef struct gpu_image_desc {
    const char *name;
    const char *owner; // added to the debug name
    VkFormat format;
    VkFormat attachment_format; // if it differs
    VkImageUsageFlags usage;
    uint32_t width, height;
    uint32_t mips;   // 1
    uint32_t layers; // above 0, it is an array, of one mip
} gpu_image_desc;

// Each leaves `*resource` untouched on failure.
culet_result gpu_create_buffer(gpu_device *gpu, const char *name, gpu_memory memory, uint64_t bytes,
                               gpu_resource **resource);
culet_result gpu_create_image(gpu_device *gpu, const gpu_image_desc *desc, gpu_resource **resource);

// Stands for another's colour image in the submission that is being built, which must wait for
// whatever last used it. An undefined layout means that it has no contents.
culet_result gpu_borrow_image(gpu_device *gpu, VkImage image, VkImageView view, VkExtent2D size,
                              VkImageLayout layout, gpu_resource **resource);

// The size for a buffer that must hold `bytes` and takes over from `buffer`, which may be NULL.
uint64_t gpu_grown_size(const gpu_device *gpu, const gpu_resource *buffer, uint64_t bytes);

// Replaces `*buffer`, which may be NULL, unless it holds `bytes`. The contents are not kept.
culet_result gpu_reserve_buffer(gpu_device *gpu, const char *name, gpu_memory memory,
                                uint64_t bytes, gpu_resource **buffer);

// Hands `*resource`, which may be NULL, over for destruction and clears the pointer. It outlives
// the submission that is being built and all before it.
void gpu_retire(gpu_device *gpu, gpu_resource **resource);

void gpu_free_retired(gpu_device *gpu);

// Says that no submission is being built, so that nothing retired so far waits for the next one.
void gpu_settle_retired(gpu_device *gpu);

#endif
