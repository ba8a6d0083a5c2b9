#include "gpu/capabilities.h"

#include "base/maths.h"
#include "gpu/pipeline.h"
#include "gpu/raster_choice.h"

#include <stdio.h>
#include <string.h>

enum { MAX_QUEUE_FAMILIES = 32 };

// A shader may compute an offset from a buffer's address in 32 bits.
#define MAX_ADDRESSED_BYTES ((uint64_t)1 << 32)

typedef struct feature {
    const char *name;
    size_t offset; // in gpu_features
} feature;

#define FEATURE(group, name) {#name, offsetof(gpu_features, group.name)}

static const feature required_features[] = {
    FEATURE(core.features, fullDrawIndexUint32),
    FEATURE(core.features, shaderSampledImageArrayDynamicIndexing),
    FEATURE(v12, bufferDeviceAddress),
    FEATURE(v12, descriptorBindingPartiallyBound),
    FEATURE(v12, descriptorBindingSampledImageUpdateAfterBind),
    FEATURE(v12, descriptorBindingUpdateUnusedWhilePending),
    FEATURE(v12, runtimeDescriptorArray),
    FEATURE(v12, shaderSampledImageArrayNonUniformIndexing),
    FEATURE(v12, scalarBlockLayout),
    FEATURE(v12, timelineSemaphore),
    FEATURE(v13, dynamicRendering),
    FEATURE(v13, maintenance4),
    FEATURE(v13, shaderDemoteToHelperInvocation),
    FEATURE(v13, synchronization2),
};

static const feature multi_draw_features[] = {
    FEATURE(core.features, multiDrawIndirect),
    FEATURE(core.features, drawIndirectFirstInstance),
    FEATURE(v12, drawIndirectCount),
};

#define SAMPLED VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT
#define STORED VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT
#define FILTERED                                                                                   \
    (SAMPLED | VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT |                                 \
     VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT)
#define BLENDED VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT
#define COPIED VK_FORMAT_FEATURE_TRANSFER_SRC_BIT

static const struct {
    const char *name;
    VkFormat format;
    VkFormatFeatureFlags features;
} required_formats[] = {
    {"sampled D32_SFLOAT attachments", DEPTH_FORMAT,
     VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_FORMAT_FEATURE_TRANSFER_DST_BIT | SAMPLED |
         COPIED},
    {"R32_SFLOAT storage images", HZB_FORMAT, STORED | SAMPLED | COPIED},
    {"R32G32_UINT attachments", VISIBILITY_FORMAT,
     VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | STORED | SAMPLED},
    {"R32_UINT storage images", ID_FORMAT, STORED | SAMPLED | COPIED},
    {"R8G8B8A8_UNORM storage images", COLOR_FORMAT, STORED | COPIED},
    {"R8G8B8A8_UNORM textures", LINEAR_TEXTURE_FORMAT, FILTERED},
    {"R8G8B8A8_SRGB textures", SRGB_TEXTURE_FORMAT, FILTERED},
    {"R16G16B16A16_SFLOAT textures", PREMULTIPLIED_TEXTURE_FORMAT, FILTERED | STORED},
    {"blending into R8G8B8A8_SRGB", COLOR_BLEND_FORMAT, BLENDED},
    {"blending into R16G16B16A16_SFLOAT", LIGHT_FORMAT, BLENDED | STORED | SAMPLED | COPIED},
    {"R8_UNORM storage images", SHARE_FORMAT, BLENDED | STORED | SAMPLED},
};

static void chain_features(gpu_features *features)
{
    *features = (gpu_features){
        .core = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &features->v11},
        .v11 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                .pNext = &features->v12},
        .v12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                .pNext = &features->v13},
        .v13 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES},
    };
}

static VkBool32 *feature_flag(gpu_features *features, const feature *which)
{
    return (VkBool32 *)((char *)features + which->offset);
}

static void add_features(gpu_features *features, const culet_device_info *info)
{
    for (size_t i = 0; i < COUNT_OF(required_features); i++)
        *feature_flag(features, &required_features[i]) = VK_TRUE;
    for (size_t i = 0; info->multi_draw && i < COUNT_OF(multi_draw_features); i++)
        *feature_flag(features, &multi_draw_features[i]) = VK_TRUE;
    features->core.features.samplerAnisotropy |= info->anisotropy;
    features->core.features.wideLines |= info->wide_lines;
    features->core.features.largePoints |= info->wide_lines;
    features->core.features.geometryShader |= info->hardware_raster;
    features->core.features.shaderInt64 |= info->compute_raster;
    features->v12.shaderBufferInt64Atomics |= info->compute_raster;
}

static bool has_multi_draw(gpu_features *features)
{
    for (size_t i = 0; i < COUNT_OF(multi_draw_features); i++)
        if (!*feature_flag(features, &multi_draw_features[i]))
            return false;
    return true;
}

// Notes the optional features that are among these.
static void find_options(gpu_features *features, culet_device_info *info)
{
    const VkPhysicalDeviceFeatures *core = &features->core.features;
    info->multi_draw = has_multi_draw(features);
    info->anisotropy = core->samplerAnisotropy;
    info->wide_lines = core->wideLines && core->largePoints;
    info->hardware_raster = core->geometryShader; // lets a fragment know which triangle it is of
    info->compute_raster = core->shaderInt64 && features->v12.shaderBufferInt64Atomics;
}

void gpu_features_to_enable(const culet_device_info *info, gpu_features *features)
{
    chain_features(features);
    add_features(features, info);
}

void culet_vulkan_request_features(const VkPhysicalDeviceFeatures *supported,
                                   const VkPhysicalDeviceVulkan12Features *supported12,
                                   VkPhysicalDeviceFeatures *features,
                                   VkPhysicalDeviceVulkan12Features *features12,
                                   VkPhysicalDeviceVulkan13Features *features13)
{
    if (!features || !features12 || !features13)
        return;
    gpu_features offered = {0};
    if (supported)
        offered.core.features = *supported;
    if (supported12)
        offered.v12 = *supported12;
    gpu_features asked = {.core.features = *features, .v12 = *features12, .v13 = *features13};
    culet_device_info options;
    find_options(&offered, &options);
    options.hardware_raster |= !supported;
    add_features(&asked, &options);
    *features = asked.core.features;
    *features12 = asked.v12;
    *features13 = asked.v13;
}

static void require(culet_device_info *info, bool present, const char *what)
{
    size_t length = strlen(info->missing);
    if (!present)
        (void)snprintf(info->missing + length, sizeof info->missing - length, "%s%s",
                       length ? ", " : "", what);
}

static void inspect_features(const gpu_device *gpu, VkPhysicalDevice device,
                             gpu_capabilities *found)
{
    gpu_features features;
    chain_features(&features);
    if (gpu->host.device) { // what counts is what was enabled
        features.core.features = *gpu->host.features;
        features.v12 = *gpu->host.features12;
        features.v13 = *gpu->host.features13;
    } else {
        gpu->vk.GetPhysicalDeviceFeatures2(device, &features.core);
    }
    find_options(&features, &found->info);
    found->info.compute_raster &= found->has_subgroups;
    require(&found->info, found->info.hardware_raster || found->info.compute_raster,
            HARDWARE_RASTER_NEEDS " (or 64-bit atomics)");
    for (size_t i = 0; i < COUNT_OF(required_features); i++)
        require(&found->info, *feature_flag(&features, &required_features[i]),
                required_features[i].name);

    // llvmpipe takes the direction of its filter from neighbouring threads, whatever they shade.
    found->info.anisotropy &= found->info.kind != CULET_DEVICE_SOFTWARE;
    found->info.multi_draw &= found->limits.maxDrawIndirectCount >= CULET_MAX_INSTANCES;
}

static void inspect_formats(const gpu_device *gpu, VkPhysicalDevice device, culet_device_info *info)
{
    for (size_t i = 0; i < COUNT_OF(required_formats); i++) {
        VkFormatProperties properties;
        gpu->vk.GetPhysicalDeviceFormatProperties(device, required_formats[i].format, &properties);
        require(info, !(required_formats[i].features & ~properties.optimalTilingFeatures),
                required_formats[i].name);
    }
}

static void inspect_limits(gpu_capabilities *found)
{
    const VkPhysicalDeviceLimits *limits = &found->limits;
    culet_device_info *info = &found->info;
    require(info,
            limits->maxComputeWorkGroupInvocations >= 256 &&
                limits->maxComputeWorkGroupSize[0] >= 256,
            "work groups of 256");
    require(info, limits->maxPerStageDescriptorStorageImages >= STORAGE_BINDINGS,
            "8 storage images a stage");
    info->max_work_groups = limits->maxComputeWorkGroupCount[0];

    const uint32_t sizes[] = {limits->maxImageDimension2D, limits->maxFramebufferWidth,
                              limits->maxFramebufferHeight, limits->maxViewportDimensions[0],
                              limits->maxViewportDimensions[1]};
    info->max_view_size = CULET_MAX_VIEW_SIZE;
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        info->max_view_size = MIN(info->max_view_size, sizes[i]);
}

static bool can_present(const gpu_device *gpu, VkPhysicalDevice device, uint32_t family)
{
    VkBool32 can = VK_FALSE;
    return gpu->vk.GetPhysicalDeviceSurfaceSupportKHR(device, family, gpu->surface, &can) ==
               VK_SUCCESS &&
           can;
}

static void inspect_queues(const gpu_device *gpu, VkPhysicalDevice device, gpu_capabilities *found)
{
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    gpu->vk.GetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    uint32_t family = gpu->host.queue_family;
    while (family < count && ((families[family].queueFlags & needed) != needed ||
                              (gpu->surface && !can_present(gpu, device, family))))
        family = gpu->host.device ? count : family + 1;
    require(&found->info, family < count,
            gpu->surface ? "a queue for graphics, compute and the window"
                         : "a queue for graphics and compute");
    found->queue_family = family;
    found->timestamp_bits = family < count ? families[family].timestampValidBits : 0;
    found->info.timestamps = found->timestamp_bits > 0;

    // A family that does nothing but copy has an engine of its own.
    found->copy_family = family;
    for (uint32_t i = count; !gpu->host.device && i-- > 0;)
        if ((families[i].queueFlags & (needed | VK_QUEUE_TRANSFER_BIT)) == VK_QUEUE_TRANSFER_BIT)
            found->copy_family = i;
}

static void inspect_memory(const gpu_device *gpu, VkPhysicalDevice device, culet_device_info *info)
{
    VkPhysicalDeviceMemoryProperties memory;
    gpu->vk.GetPhysicalDeviceMemoryProperties(device, &memory);
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++)
        if (memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            info->memory_bytes = MAX(info->memory_bytes, memory.memoryHeaps[i].size);
}

static void inspect_driver(const gpu_device *gpu, VkPhysicalDevice device, gpu_capabilities *found)
{
    culet_device_info *info = &found->info;
    VkPhysicalDeviceVulkan13Properties v13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
    VkPhysicalDeviceVulkan12Properties v12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, .pNext = &v13};
    VkPhysicalDeviceVulkan11Properties v11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, .pNext = &v12};
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &v11};
    gpu->vk.GetPhysicalDeviceProperties2(device, &properties);
    (void)snprintf(info->driver, sizeof info->driver, "%s %s", v12.driverName, v12.driverInfo);
    info->max_buffer_bytes =
        MIN(MIN(v13.maxBufferSize, v11.maxMemoryAllocationSize), MAX_ADDRESSED_BYTES);
    info->subgroup_size = v11.subgroupSize;
    memcpy(info->uuid, v11.deviceUUID, sizeof info->uuid);
    const VkSubgroupFeatureFlags operations =
        VK_SUBGROUP_FEATURE_VOTE_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
        VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
    found->has_subgroups = (v11.subgroupSupportedOperations & operations) == operations &&
                           v13.minSubgroupSize >= 4 && v13.maxSubgroupSize <= 64;
    require(info, v12.shaderSignedZeroInfNanPreserveFloat32,
            "shaderSignedZeroInfNanPreserveFloat32");
    require(info, v12.shaderRoundingModeRTEFloat32, "shaderRoundingModeRTEFloat32");
    require(info,
            v12.maxPerStageDescriptorUpdateAfterBindSampledImages >=
                    TEXTURE_IMAGES + SAMPLED_BINDINGS &&
                v12.maxPerStageDescriptorUpdateAfterBindSamplers >= SAMPLER_COUNT,
            "32,772 images and 108 samplers a stage");
}

static culet_device_kind kind_of(VkPhysicalDeviceType type)
{
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return CULET_DEVICE_DISCRETE;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return CULET_DEVICE_INTEGRATED;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
        return CULET_DEVICE_VIRTUAL;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return CULET_DEVICE_SOFTWARE;
    default:
        return CULET_DEVICE_OTHER;
    }
}

void gpu_inspect(const gpu_device *gpu, VkPhysicalDevice device, gpu_capabilities *found)
{
    VkPhysicalDeviceProperties properties;
    gpu->vk.GetPhysicalDeviceProperties(device, &properties);
    uint32_t version = properties.apiVersion;
    *found = (gpu_capabilities){
        .info.kind = kind_of(properties.deviceType),
        .info.vulkan_version = {VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version),
                                VK_API_VERSION_PATCH(version)},
        .limits = properties.limits,
    };
    (void)snprintf(found->info.name, sizeof found->info.name, "%s", properties.deviceName);

    // An older device may not even be asked about newer features.
    require(&found->info, version >= VK_API_VERSION_1_3, "Vulkan 1.3");
    if (version >= VK_API_VERSION_1_3) {
        inspect_driver(gpu, device, found);
        inspect_features(gpu, device, found);
        found->info.raster = raster_for_device(&found->info, properties.vendorID);
    }
    inspect_formats(gpu, device, &found->info);
    inspect_limits(found);
    inspect_queues(gpu, device, found);
    inspect_memory(gpu, device, &found->info);
}
