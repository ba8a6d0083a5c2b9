#include "engine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LAYER "VK_LAYER_KHRONOS_validation"
#define EXTENSION(instance, name) ((PFN_##name)vkGetInstanceProcAddr(instance, #name))

static void require(bool is_done, const char *what)
{
    if (!is_done) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

void check_vulkan(VkResult result, const char *what)
{
    if (result < 0) {
        fprintf(stderr, "VkResult %d from %s\n", (int)result, what);
        exit(1);
    }
}

static VKAPI_ATTR VkBool32 VKAPI_CALL complain(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                               VkDebugUtilsMessageTypeFlagsEXT types,
                                               const VkDebugUtilsMessengerCallbackDataEXT *data,
                                               void *user)
{
    (void)severity, (void)types;
    fprintf(stderr, "validation: %s\n", data->pMessage);
    ((engine *)user)->complaints++;
    return VK_FALSE;
}

static void create_instance(engine *e)
{
    const VkDebugUtilsMessengerCreateInfoEXT messages = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = complain,
        .pUserData = e,
    };
    const VkBool32 on = VK_TRUE;
    const VkLayerSettingEXT checks[] = {
        {LAYER, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on},
        {LAYER, "syncval_shader_accesses_heuristic", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on},
    };
    const VkLayerSettingsCreateInfoEXT settings = {VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
                                                   &messages, 2, checks};
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = &settings,
        .pApplicationInfo = &application,
        .enabledLayerCount = 1,
        .ppEnabledLayerNames = (const char *[]){LAYER},
        .enabledExtensionCount = 1,
        .ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME},
    };
    VkResult result = vkCreateInstance(&info, NULL, &e->host.instance);
    require(result != VK_ERROR_LAYER_NOT_PRESENT, "finding " LAYER);
    check_vulkan(result, "vkCreateInstance");
    VK(EXTENSION(e->host.instance, vkCreateDebugUtilsMessengerEXT)(e->host.instance, &messages,
                                                                   NULL, &e->messenger));
    e->host.has_debug_utils = true;
}

// Some drivers of Vulkan 1.3 lack it, and may be installed beside one that has it.
static bool has_descriptor_indexing(VkPhysicalDevice device)
{
    VkPhysicalDeviceVulkan12Features features12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &features12};
    vkGetPhysicalDeviceFeatures2(device, &features);
    return features12.runtimeDescriptorArray;
}

static void choose_device(culet_host_device *host)
{
    VkPhysicalDevice devices[16];
    uint32_t count = 16;
    VK(vkEnumeratePhysicalDevices(host->instance, &count, devices));
    int best = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties device;
        vkGetPhysicalDeviceProperties(devices[i], &device);
        int rank = 1 + (device.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) +
                   (device.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
        if (device.apiVersion >= VK_API_VERSION_1_3 && rank > best &&
            has_descriptor_indexing(devices[i])) {
            best = rank;
            host->physical_device = devices[i];
        }
    }
    require(best > 0, "finding a Vulkan 1.3 device with descriptor indexing");

    VkQueueFamilyProperties families[16];
    count = 16;
    vkGetPhysicalDeviceQueueFamilyProperties(host->physical_device, &count, families);
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    while (host->queue_family < count && (needed & ~families[host->queue_family].queueFlags))
        host->queue_family++;
    require(host->queue_family < count, "finding a queue for graphics and compute");
}

static bool has_extension(VkPhysicalDevice device, const char *name)
{
    uint32_t count;
    VK(vkEnumerateDeviceExtensionProperties(device, NULL, &count, NULL));
    VkExtensionProperties *all = calloc(count + 1, sizeof *all);
    require(all, "listing extensions");
    VK(vkEnumerateDeviceExtensionProperties(device, NULL, &count, all));
    bool found = false;
    for (uint32_t i = 0; i < count; i++)
        found |= strcmp(all[i].extensionName, name) == 0;
    free(all);
    return found;
}

static void create_device(engine *e)
{
    VkPhysicalDeviceVulkan12Features supported12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 supported = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                           .pNext = &supported12};
    vkGetPhysicalDeviceFeatures2(e->host.physical_device, &supported);

    e->features13.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES;
    e->features12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
    e->features12.pNext = &e->features13;
    culet_vulkan_request_features(&supported.features, &supported12, &e->features, &e->features12,
                                  &e->features13);
    e->host.features = &e->features;
    e->host.features12 = &e->features12;
    e->host.features13 = &e->features13;

    const char *clamp_name = VK_EXT_DEPTH_CLAMP_ZERO_ONE_EXTENSION_NAME;
    bool has_clamp = has_extension(e->host.physical_device, clamp_name);
    const VkPhysicalDeviceDepthClampZeroOneFeaturesEXT clamp = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEPTH_CLAMP_ZERO_ONE_FEATURES_EXT, &e->features12,
        VK_TRUE};
    const VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = e->host.queue_family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = has_clamp ? (const void *)&clamp : &e->features12,
        .enabledExtensionCount = has_clamp,
        .ppEnabledExtensionNames = &clamp_name,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .pEnabledFeatures = &e->features,
    };
    VK(vkCreateDevice(e->host.physical_device, &info, NULL, &e->host.device));
}

void engine_start(engine *e)
{
    *e = (engine){0};
    create_instance(e);
    choose_device(&e->host);
    create_device(e);
    vkGetDeviceQueue(e->host.device, e->host.queue_family, 0, &e->queue);
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = e->host.queue_family};
    VK(vkCreateCommandPool(e->host.device, &pool, NULL, &e->pool));
}

int engine_stop(engine *e)
{
    VkInstance instance = e->host.instance;
    vkDestroyCommandPool(e->host.device, e->pool, NULL);
    vkDestroyDevice(e->host.device, NULL);
    EXTENSION(instance, vkDestroyDebugUtilsMessengerEXT)(instance, e->messenger, NULL);
    vkDestroyInstance(instance, NULL);
    return e->complaints;
}

VkSemaphore engine_create_timeline(const engine *e)
{
    const VkSemaphoreTypeCreateInfo type = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                            .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type, 0};
    VkSemaphore timeline;
    VK(vkCreateSemaphore(e->host.device, &info, NULL, &timeline));
    return timeline;
}

void engine_wait(const engine *e, VkSemaphore timeline, uint64_t value)
{
    const VkSemaphoreWaitInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                      .semaphoreCount = 1,
                                      .pSemaphores = &timeline,
                                      .pValues = &value};
    VK(vkWaitSemaphores(e->host.device, &info, UINT64_MAX));
}

static VkDeviceMemory allocate(const engine *e, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties all;
    vkGetPhysicalDeviceMemoryProperties(e->host.physical_device, &all);
    uint32_t type = 0;
    while (type < all.memoryTypeCount &&
           (!(needs.memoryTypeBits >> type & 1) || (flags & ~all.memoryTypes[type].propertyFlags)))
        type++;
    require(type < all.memoryTypeCount, "finding a memory type");
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size,
                                       type};
    VkDeviceMemory memory;
    VK(vkAllocateMemory(e->host.device, &info, NULL, &memory));
    return memory;
}

static VkImageAspectFlags aspect_of(VkFormat format)
{
    return format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

engine_image engine_create_image(const engine *e, VkFormat format, VkExtent2D extent)
{
    VkImageUsageFlags attachment = aspect_of(format) == VK_IMAGE_ASPECT_DEPTH_BIT
                                       ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                       : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    engine_image made = {.format = format, .extent = extent};
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {extent.width, extent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = attachment | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
    };
    VK(vkCreateImage(e->host.device, &info, NULL, &made.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(e->host.device, made.image, &needs);
    made.memory = allocate(e, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    VK(vkBindImageMemory(e->host.device, made.image, made.memory, 0));
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = made.image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = {aspect_of(format), 0, 1, 0, 1},
    };
    VK(vkCreateImageView(e->host.device, &view, NULL, &made.view));
    return made;
}

void engine_destroy_image(const engine *e, const engine_image *image)
{
    vkDestroyImageView(e->host.device, image->view, NULL);
    vkDestroyImage(e->host.device, image->image, NULL);
    vkFreeMemory(e->host.device, image->memory, NULL);
}

void engine_barrier(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to)
{
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

static void copy_to_buffer(const engine *e, const engine_image *image, VkImageLayout layout,
                           VkBuffer buffer)
{
    const VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                             e->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    const VkBufferImageCopy region = {
        .imageSubresource = {aspect_of(image->format), 0, 0, 1},
        .imageExtent = {image->extent.width, image->extent.height, 1},
    };
    const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                     VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    VkCommandBuffer commands;
    VK(vkAllocateCommandBuffers(e->host.device, &one, &commands));
    VK(vkBeginCommandBuffer(commands, &begin));
    if (layout != source)
        engine_barrier(commands, image->image, layout, source);
    vkCmdCopyImageToBuffer(commands, image->image, source, buffer, 1, &region);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &to_host, 0, NULL, 0, NULL);
    VK(vkEndCommandBuffer(commands));
    const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .commandBufferCount = 1,
                                 .pCommandBuffers = &commands};
    VK(vkQueueSubmit(e->queue, 1, &submit, VK_NULL_HANDLE));
    VK(vkQueueWaitIdle(e->queue));
    vkFreeCommandBuffers(e->host.device, e->pool, 1, &commands);
}

void engine_read(const engine *e, const engine_image *image, VkImageLayout layout, void *pixels,
                 size_t bytes)
{
    VkDevice device = e->host.device;
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = bytes,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer;
    VK(vkCreateBuffer(device, &info, NULL, &buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    VkDeviceMemory memory = allocate(
        e, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    VK(vkBindBufferMemory(device, buffer, memory, 0));
    copy_to_buffer(e, image, layout, buffer);
    void *mapped;
    VK(vkMapMemory(device, memory, 0, bytes, 0, &mapped));
    memcpy(pixels, mapped, bytes);
    vkDestroyBuffer(device, buffer, NULL);
    vkFreeMemory(device, memory, NULL);
}

void engine_save(const engine *e, const engine_image *image, VkImageLayout layout, const char *path)
{
    size_t count = (size_t)image->extent.width * image->extent.height;
    uint8_t *rgba = malloc(4 * count);
    FILE *file = fopen(path, "wb");
    require(rgba && file, path);
    engine_read(e, image, layout, rgba, 4 * count);
    fprintf(file, "P6 %u %u 255\n", image->extent.width, image->extent.height);
    for (size_t i = 0; i < count; i++)
        fwrite(&rgba[4 * i], 1, 3, file);
    free(rgba);
    require(fclose(file) == 0, path);
}
