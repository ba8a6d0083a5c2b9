// What Culet needs of a device, and what a device offers.
#ifndef CULET_GPU_CAPABILITIES_H
#define CULET_GPU_CAPABILITIES_H

#include "gpu/gpu.h"

#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT
#define HZB_FORMAT VK_FORMAT_R32_SFLOAT
#define VISIBILITY_FORMAT VK_FORMAT_R32G32_UINT
#define ID_FORMAT VK_FORMAT_R32_UINT
#define LINEAR_TEXTURE_FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define SRGB_TEXTURE_FORMAT VK_FORMAT_R8G8B8A8_SRGB
#define PREMULTIPLIED_TEXTURE_FORMAT VK_FORMAT_R16G16B16A16_SFLOAT
#define LIGHT_FORMAT VK_FORMAT_R16G16B16A16_SFLOAT
#define SHARE_FORMAT VK_FORMAT_R8_UNORM
// Colour is sRGB. Shaders store it through the UNORM twin, since sRGB images are rarely storable.
#define COLOR_FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define COLOR_BLEND_FORMAT VK_FORMAT_R8G8B8A8_SRGB

// A chain that starts at `core`, and so must not be copied.
typedef struct gpu_features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan11Features v11;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
} gpu_features;

typedef struct gpu_capabilities {
    culet_device_info info;
    VkPhysicalDeviceLimits limits;
    uint32_t queue_family, copy_family;
    uint32_t timestamp_bits;
    bool has_subgroups; // as the compute rasterizer needs them
} gpu_capabilities;

void gpu_inspect(const gpu_device *gpu, VkPhysicalDevice device, gpu_capabilities *found);

// All required features, and the optional ones that `info` allows.
void gpu_features_to_enable(const culet_device_info *info, gpu_features *features);

#endif
