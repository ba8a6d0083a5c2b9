// The ways in which a pass may use a resource, and what each means to Vulkan.
#ifndef CULET_GRAPH_USE_H
#define CULET_GRAPH_USE_H

#include <stdbool.h>
#include <vulkan/vulkan_core.h>

// A write needs nothing of what was there; an update does.
typedef enum use_kind {
    USE_COPY_READ,
    USE_COPY_WRITE,
    USE_COMPUTE_READ,
    USE_COMPUTE_SAMPLE,
    USE_COMPUTE_WRITE,
    USE_COMPUTE_UPDATE,
    USE_INDIRECT,
    USE_INDICES,
    USE_VERTICES,
    USE_VERTEX_READ,
    USE_FRAGMENT_READ,
    USE_FRAGMENT_SAMPLE,
    USE_COLOR_WRITE,
    USE_COLOR_UPDATE,
    USE_DEPTH_WRITE,
    USE_DEPTH_UPDATE,
    USE_DEPTH_TEST,
    USE_HOST_READ,
    USE_KIND_COUNT,
} use_kind;

typedef struct use_traits {
    const char *name;
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 reads, writes;
    VkImageLayout layout;
    bool needs_contents;
} use_traits;

const use_traits *use_traits_of(use_kind kind);

#endif
