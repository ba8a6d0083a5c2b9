#include "gpu/swapchain.h"

#include "base/maths.h"

enum {
    MAX_FORMATS = 256,
    MAX_MODES = 16,
    // A hidden window may never give an image, and the program must go on answering.
    ACQUIRE_TIMEOUT_NS = 100 * 1000 * 1000,
    // Nothing says when presenting is done with a swapchain, so it outlives this many submissions.
    GRACE_SUBMISSIONS = 8,
};

static void destroy_chain(gpu_device *gpu, swapchain **link)
{
    while (*link) {
        swapchain *chain = *link;
        *link = chain->older;
        for (size_t i = 0; i < chain->images.count; i++)
            gpu->vk.DestroyImageView(gpu->device, chain->images.items[i].view, NULL);
        gpu->vk.DestroySwapchainKHR(gpu->device, chain->handle, NULL);
        for (size_t i = 0; i < chain->images.count; i++)
            gpu->vk.DestroySemaphore(gpu->device, chain->images.items[i].drawn, NULL);
        gpu->vk.DestroySemaphore(gpu->device, chain->held_when, NULL);
        ARRAY_FREE(gpu->ctx, &chain->images);
        memory_free(gpu->ctx, chain);
    }
}

void gpu_destroy_swapchains(gpu_device *gpu)
{
    if (gpu->swapchain)
        (void)gpu->vk.QueueWaitIdle(gpu->queue); // presenting is not on the timeline
    destroy_chain(gpu, &gpu->swapchain);
}

static void destroy_finished(gpu_device *gpu)
{
    swapchain **link = &gpu->swapchain->older;
    while (*link && (*link)->last_submission > gpu->finished)
        link = &(*link)->older;
    destroy_chain(gpu, link);
}

static culet_result create_semaphore(gpu_device *gpu, VkSemaphore *semaphore)
{
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore made;
    TRY_VK(gpu, gpu->vk.CreateSemaphore(gpu->device, &info, NULL, &made), "creating a semaphore");
    *semaphore = made;
    return CULET_OK;
}

static culet_result choose_format(gpu_device *gpu, VkFormat *format)
{
    VkSurfaceFormatKHR formats[MAX_FORMATS];
    uint32_t count = MAX_FORMATS;
    TRY_VK(gpu,
           gpu->vk.GetPhysicalDeviceSurfaceFormatsKHR(gpu->physical, gpu->surface, &count, formats),
           "listing the window's formats");
    const VkFormat wanted[] = {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM,
                               VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_R8G8B8A8_SRGB};
    for (size_t k = 0; k < COUNT_OF(wanted); k++) {
        *format = wanted[k];
        for (uint32_t i = 0; i < count; i++)
            if (formats[i].format == *format &&
                formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
                return CULET_OK;
    }
    return FAIL(gpu->ctx, CULET_ERROR_UNSUPPORTED, "the window has no 8-bit sRGB format");
}

static culet_result choose_mode(gpu_device *gpu, bool no_vsync, VkPresentModeKHR *mode)
{
    VkPresentModeKHR modes[MAX_MODES];
    uint32_t count = MAX_MODES;
    TRY_VK(
        gpu,
        gpu->vk.GetPhysicalDeviceSurfacePresentModesKHR(gpu->physical, gpu->surface, &count, modes),
        "listing the window's modes");
    *mode = VK_PRESENT_MODE_FIFO_KHR;
    for (uint32_t i = 0; no_vsync && i < count && *mode != VK_PRESENT_MODE_IMMEDIATE_KHR; i++)
        if (modes[i] == VK_PRESENT_MODE_IMMEDIATE_KHR || modes[i] == VK_PRESENT_MODE_MAILBOX_KHR)
            *mode = modes[i];
    return CULET_OK;
}

static culet_result describe(gpu_device *gpu, VkExtent2D size, bool no_vsync,
                             VkSwapchainCreateInfoKHR *info)
{
    VkSurfaceCapabilitiesKHR can;
    TRY_VK(gpu, gpu->vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical, gpu->surface, &can),
           "measuring the window");
    size.width = MIN(MAX(size.width, can.minImageExtent.width), can.maxImageExtent.width);
    size.height = MIN(MAX(size.height, can.minImageExtent.height), can.maxImageExtent.height);
    if (can.currentExtent.width != UINT32_MAX)
        size = can.currentExtent;
    if (size.width == 0 || size.height == 0)
        return CULET_NOT_READY;
    bool can_stay_upright = can.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
    *info = (VkSwapchainCreateInfoKHR){
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = gpu->surface,
        .minImageCount =
            MIN(MAX(can.minImageCount, 3), can.maxImageCount ? can.maxImageCount : UINT32_MAX),
        .imageExtent = size,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform =
            can_stay_upright ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR : can.currentTransform,
        .compositeAlpha =
            (VkCompositeAlphaFlagBitsKHR)(1U << lowest_bit(can.supportedCompositeAlpha)),
        .clipped = VK_TRUE,
    };
    TRY(choose_format(gpu, &info->imageFormat));
    return choose_mode(gpu, no_vsync, &info->presentMode);
}

static culet_result wrap_images(gpu_device *gpu, swapchain *chain, const VkImage *images,
                                uint32_t count)
{
    TRY(ARRAY_EXTEND(gpu->ctx, &chain->images, count));
    for (uint32_t i = 0; i < count; i++) {
        swapchain_image *image = &chain->images.items[i];
        VkImageViewCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
            .image = images[i],
            .viewType = VK_IMAGE_VIEW_TYPE_2D,
            .format = chain->format,
            .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
        };
        VkImageView view;
        TRY_VK(gpu, gpu->vk.CreateImageView(gpu->device, &info, NULL, &view), "viewing the window");
        *image = (swapchain_image){.image = images[i], .view = view};
        TRY(create_semaphore(gpu, &image->drawn));
    }
    return CULET_OK;
}

static culet_result fetch_images(gpu_device *gpu, swapchain *chain)
{
    const char *doing = "listing the window's images";
    uint32_t count;
    TRY_VK(gpu, gpu->vk.GetSwapchainImagesKHR(gpu->device, chain->handle, &count, NULL), doing);
    VkImage *images = (VkImage *)memory_zeroed(gpu->ctx, count, sizeof(VkImage));
    if (!images)
        return CULET_ERROR_MEMORY;
    culet_result result = gpu_check(
        gpu, gpu->vk.GetSwapchainImagesKHR(gpu->device, chain->handle, &count, images), doing);
    if (result == CULET_OK)
        result = wrap_images(gpu, chain, images, count);
    memory_free(gpu->ctx, (void *)images);
    return result;
}

static culet_result replace(gpu_device *gpu, VkExtent2D size, bool no_vsync)
{
    VkSwapchainCreateInfoKHR info;
    TRY(describe(gpu, size, no_vsync, &info));
    swapchain *made = memory_zeroed(gpu->ctx, 1, sizeof *made);
    if (!made)
        return CULET_ERROR_MEMORY;
    // The old one is retired even if this fails, so the new one takes its place in any case.
    *made = (swapchain){.older = gpu->swapchain,
                        .format = info.imageFormat,
                        .size = info.imageExtent,
                        .asked_size = size,
                        .no_vsync = no_vsync,
                        .is_outdated = true};
    gpu->swapchain = made;
    if (made->older) {
        info.oldSwapchain = made->older->handle;
        made->older->last_submission = gpu->submitted + GRACE_SUBMISSIONS;
    }
    VkSwapchainKHR handle;
    VkResult result = gpu->vk.CreateSwapchainKHR(gpu->device, &info, NULL, &handle);
    if (result == VK_ERROR_OUT_OF_DATE_KHR)
        return CULET_NOT_READY;
    TRY_VK(gpu, result, "making the window's images");
    made->handle = handle;
    TRY(fetch_images(gpu, made));
    made->is_outdated = false;
    return CULET_OK;
}

static culet_result try_acquiring(gpu_device *gpu, swapchain *chain)
{
    if (!chain->held_when)
        TRY(create_semaphore(gpu, &chain->held_when));
    VkResult result = gpu->vk.AcquireNextImageKHR(gpu->device, chain->handle, ACQUIRE_TIMEOUT_NS,
                                                  chain->held_when, VK_NULL_HANDLE, &chain->held);
    chain->holds_image = result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
    chain->is_outdated = result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR;
    return chain->is_outdated ? CULET_OK : gpu_check(gpu, result, "acquiring the window's image");
}

culet_result swapchain_acquire(gpu_batch *batch, VkExtent2D size, bool no_vsync)
{
    gpu_device *gpu = batch->gpu;
    if (size.width == 0 || size.height == 0)
        return CULET_NOT_READY;
    for (int attempt = 0; attempt < 2; attempt++) {
        const swapchain *chain = gpu->swapchain;
        if (chain && chain->holds_image)
            return CULET_OK;
        if (!chain || chain->is_outdated || chain->no_vsync != no_vsync ||
            chain->asked_size.width != size.width || chain->asked_size.height != size.height)
            TRY(replace(gpu, size, no_vsync));
        destroy_finished(gpu);
        TRY(try_acquiring(gpu, gpu->swapchain));
        if (!gpu->swapchain->is_outdated)
            break;
    }
    return gpu->swapchain->holds_image ? CULET_OK : CULET_NOT_READY;
}

culet_result swapchain_submit(gpu_batch *batch)
{
    swapchain *chain = batch->gpu->swapchain;
    TRY(batch_submit(batch, &(batch_signals){.wait = chain->held_when,
                                             .signal = chain->images.items[chain->held].drawn}));
    // The batch keeps the semaphore until it has finished, and gives up one that is free.
    VkSemaphore spare = batch->acquired;
    batch->acquired = chain->held_when;
    chain->held_when = spare;
    chain->holds_image = false;
    return CULET_OK;
}

culet_result swapchain_present(gpu_device *gpu)
{
    swapchain *chain = gpu->swapchain;
    VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &chain->images.items[chain->held].drawn,
        .swapchainCount = 1,
        .pSwapchains = &chain->handle,
        .pImageIndices = &chain->held,
    };
    VkResult result = gpu->vk.QueuePresentKHR(gpu->queue, &info);
    chain->is_outdated |= result != VK_SUCCESS;
    return result == VK_ERROR_OUT_OF_DATE_KHR ? CULET_NOT_READY
                                              : gpu_check(gpu, result, "presenting");
}
