#define VK_ENABLE_BETA_EXTENSIONS // for the portability subset
#include "gpu/gpu.h"

#include "base/maths.h"
#include "gpu/batch.h"
#include "gpu/capabilities.h"
#include "gpu/instance.h"
#include "gpu/pipeline.h"
#include "gpu/pipeline_cache.h"
#include "gpu/raster_choice.h"
#include "gpu/swapchain.h"
#include "gpu/texture_set.h"

culet_result gpu_check(gpu_device *gpu, VkResult result, const char *doing)
{
    context *ctx = gpu->ctx;
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return FAIL(ctx, CULET_ERROR_MEMORY, "the driver ran out of memory while %s", doing);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return FAIL(ctx, CULET_ERROR_DEVICE_MEMORY, "the device ran out of memory while %s", doing);
    case VK_ERROR_DEVICE_LOST:
        gpu->lost = true;
        return FAIL(ctx, CULET_ERROR_DEVICE_LOST, "the device was lost while %s", doing);
    case VK_ERROR_SURFACE_LOST_KHR:
        return FAIL(ctx, CULET_ERROR_DEVICE, "the window was lost while %s", doing);
    case VK_ERROR_EXTENSION_NOT_PRESENT:
        return FAIL(ctx, CULET_ERROR_UNSUPPORTED, "an extension was missing while %s", doing);
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return gpu_report_missing(gpu, "driver");
    default:
        if (result >= VK_SUCCESS)
            return CULET_OK;
        return FAIL(ctx, CULET_ERROR_DEVICE, "Vulkan error %d while %s", (int)result, doing);
    }
}

void gpu_name(const gpu_device *gpu, VkObjectType type, uint64_t object, const char *name)
{
    VkDebugUtilsObjectNameInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = type,
        .objectHandle = object,
        .pObjectName = name,
    };
    if (gpu->has_debug_names) // a name that does not stick is no reason to fail
        (void)gpu->vk.SetDebugUtilsObjectNameEXT(gpu->device, &info);
}

static culet_result find_extension(gpu_device *gpu, const char *name, bool *found)
{
    const char *doing = "listing the device's extensions";
    uint32_t count;
    TRY_VK(gpu, gpu->vk.EnumerateDeviceExtensionProperties(gpu->physical, NULL, &count, NULL),
           doing);
    VkExtensionProperties *all = memory_zeroed(gpu->ctx, count + 1, sizeof *all);
    if (!all)
        return CULET_ERROR_MEMORY;
    culet_result result = gpu_check(
        gpu, gpu->vk.EnumerateDeviceExtensionProperties(gpu->physical, NULL, &count, all), doing);
    *found = false;
    for (uint32_t i = 0; result == CULET_OK && i < count; i++)
        *found |= strcmp(all[i].extensionName, name) == 0;
    memory_free(gpu->ctx, all);
    return result;
}

static culet_result create_device(gpu_device *gpu)
{
    gpu_features features;
    // Validation then shows that a rasterizer uses nothing that only the other needs.
    culet_device_info used = gpu->info;
    used.hardware_raster &= gpu->asked_raster != CULET_RASTER_COMPUTE;
    used.compute_raster &= gpu->asked_raster != CULET_RASTER_HARDWARE;
    gpu_features_to_enable(&used, &features);
    void *chain = &features.core;
    const char *extensions[4];
    uint32_t count = 0;
    if (gpu->surface)
        extensions[count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    TRY(find_extension(gpu, VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME, &gpu->can_export));
    if (gpu->can_export)
        extensions[count++] = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;

    // The bias takes an edge-on triangle's depth below 0, and only this says what happens then.
    bool clamps;
    TRY(find_extension(gpu, VK_EXT_DEPTH_CLAMP_ZERO_ONE_EXTENSION_NAME, &clamps));
    VkPhysicalDeviceDepthClampZeroOneFeaturesEXT clamping = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEPTH_CLAMP_ZERO_ONE_FEATURES_EXT,
        .pNext = chain,
        .depthClampZeroOne = VK_TRUE,
    };
    if (clamps) {
        extensions[count++] = VK_EXT_DEPTH_CLAMP_ZERO_ONE_EXTENSION_NAME;
        chain = &clamping;
    }

    // A device that has this must have it enabled, and may then do only what its features say.
    bool is_subset;
    TRY(find_extension(gpu, VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME, &is_subset));
    VkPhysicalDevicePortabilitySubsetFeaturesKHR subset = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR};
    if (is_subset) {
        VkPhysicalDeviceFeatures2 query = {.sType = features.core.sType, .pNext = &subset};
        gpu->vk.GetPhysicalDeviceFeatures2(gpu->physical, &query);
        extensions[count++] = VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;
        subset.pNext = chain;
        chain = &subset;
    }
    VkDeviceQueueCreateInfo queues[2] = {{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = gpu->queue_family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    }};
    queues[1] = queues[0];
    queues[1].queueFamilyIndex = gpu->copy_family;
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = chain,
        .enabledExtensionCount = count,
        .ppEnabledExtensionNames = extensions,
        .queueCreateInfoCount = gpu->copy_family != gpu->queue_family ? 2 : 1,
        .pQueueCreateInfos = queues,
    };
    VkDevice device;
    TRY_VK(gpu, gpu->vk.CreateDevice(gpu->physical, &info, NULL, &device), "opening the device");
    gpu->device = device;
    return CULET_OK;
}

static void load_device(gpu_device *gpu)
{
#define LOAD(name) gpu->vk.name = (PFN_vk##name)gpu->vk.GetDeviceProcAddr(gpu->device, "vk" #name);
    DEVICE_FUNCTIONS(LOAD)
#undef LOAD
    gpu->vk.GetDeviceQueue(gpu->device, gpu->queue_family, gpu->host.queue_index, &gpu->queue);
    gpu->vk.GetDeviceQueue(gpu->device, gpu->copy_family, gpu->host.queue_index, &gpu->copy_queue);
}

static culet_result create_allocator(gpu_device *gpu)
{
    VmaAllocatorCreateInfo info = {
        .flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT |
                 VMA_ALLOCATOR_CREATE_EXTERNALLY_SYNCHRONIZED_BIT,
        .physicalDevice = gpu->physical,
        .device = gpu->device,
        .instance = gpu->instance,
        .vulkanApiVersion = VK_API_VERSION_1_3,
        .preferredLargeHeapBlockSize = 64 << 20,
        .pVulkanFunctions =
            &(VmaVulkanFunctions){
                .vkGetInstanceProcAddr = gpu->vk.GetInstanceProcAddr,
                .vkGetDeviceProcAddr = gpu->vk.GetDeviceProcAddr,
            },
    };
    return gpu_check(gpu, vmaCreateAllocator(&info, &gpu->allocator), "creating the allocator");
}

culet_result gpu_create_timeline(gpu_device *gpu, VkSemaphore *timeline)
{
    VkSemaphoreCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
        .pNext =
            &(VkSemaphoreTypeCreateInfo){
                .sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE,
            },
    };
    VkSemaphore made;
    TRY_VK(gpu, gpu->vk.CreateSemaphore(gpu->device, &info, NULL, &made), "creating a timeline");
    *timeline = made;
    return CULET_OK;
}

static void lower_limits(culet_device_info *info, const culet_device_limits *limits)
{
    if (limits->max_buffer_bytes)
        info->max_buffer_bytes = MIN(info->max_buffer_bytes, limits->max_buffer_bytes);
    if (limits->max_work_groups)
        info->max_work_groups = MIN(info->max_work_groups, limits->max_work_groups);
    if (limits->no_multi_draw)
        info->multi_draw = false;
}

culet_result gpu_open(gpu_device *gpu, context *ctx, const culet_renderer_desc *desc,
                      const culet_vulkan_desc *vulkan)
{
    gpu->ctx = ctx;
    gpu->max_cluster_work = desc->limits.max_cluster_work;
    gpu->max_primitive_bits = desc->limits.max_primitive_bits;
    gpu->asked_raster = desc->raster;
    gpu->checks_memory = desc->check_memory;
    if (vulkan->host) {
        TRY(gpu_borrow_device(gpu, vulkan));
    } else {
        TRY(gpu_create_instance(gpu, desc->validate, vulkan));
        TRY(gpu_choose_device(gpu, desc->device));
    }
    lower_limits(&gpu->info, &desc->limits);
    TRY(raster_choose(ctx, desc->raster, &gpu->info));
    if (vulkan->host)
        gpu->device = vulkan->host->device;
    else
        TRY(create_device(gpu));
    load_device(gpu);
    TRY(create_allocator(gpu));
    TRY(gpu_create_timeline(gpu, &gpu->timeline));
    TRY(gpu_create_pipeline_cache(gpu, vulkan->saved_pipelines, vulkan->saved_pipelines_size));
    TRY(gpu_create_texture_set(gpu));
    return gpu_create_pipeline_layout(gpu);
}

void gpu_close(gpu_device *gpu)
{
    if (gpu->device) {
        gpu_destroy_swapchains(gpu);
        gpu_destroy_batches(gpu);
        gpu->finished = UINT64_MAX;
        gpu_free_retired(gpu);
        gpu_destroy_pipeline_layout(gpu);
        gpu_destroy_texture_set(gpu);
        gpu->vk.DestroyPipelineCache(gpu->device, gpu->pipeline_cache, NULL);
        gpu->vk.DestroySemaphore(gpu->device, gpu->timeline, NULL);
        if (gpu->export_pool)
            vmaDestroyPool(gpu->allocator, gpu->export_pool);
        vmaDestroyAllocator(gpu->allocator);
    }
    if (gpu->host.device)
        return;
    if (gpu->device)
        gpu->vk.DestroyDevice(gpu->device, NULL);
    gpu_destroy_instance(gpu);
}

static culet_result check_alive(gpu_device *gpu)
{
    return gpu->lost ? FAIL(gpu->ctx, CULET_ERROR_DEVICE_LOST, "the device has been lost")
                     : CULET_OK;
}

culet_result gpu_read_timeline(gpu_device *gpu, VkSemaphore timeline, uint64_t value,
                               culet_wait wait, uint64_t *reached)
{
    TRY(check_alive(gpu));
    VkSemaphoreWaitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
        .semaphoreCount = 1,
        .pSemaphores = &timeline,
        .pValues = &value,
    };
    if (wait == CULET_WAIT)
        TRY_VK(gpu, gpu->vk.WaitSemaphores(gpu->device, &info, UINT64_MAX), "waiting for a frame");
    return gpu_check(gpu, gpu->vk.GetSemaphoreCounterValue(gpu->device, timeline, reached),
                     "polling for a frame");
}

culet_result gpu_reach(gpu_device *gpu, uint64_t value, culet_wait wait)
{
    TRY(check_alive(gpu));
    if (gpu->finished == gpu->submitted)
        return CULET_OK;
    uint64_t finished;
    TRY(gpu_read_timeline(gpu, gpu->timeline, value, value > gpu->finished ? wait : CULET_POLL,
                          &finished));
    gpu->finished = finished;
    gpu_free_retired(gpu);
    return finished >= value ? CULET_OK : CULET_NOT_READY;
}
