#include "gpu/resource.h"

#include "base/maths.h"
#include "gpu/capabilities.h"
#include "gpu/export.h"

#include <inttypes.h>
#include <stdio.h>

enum { MIN_BUFFER_BYTES = 256 };

static void destroy_own(gpu_device *gpu, gpu_resource *resource)
{
    gpu->vk.DestroyImageView(gpu->device, resource->view, NULL);
    gpu->vk.DestroyImageView(gpu->device, resource->attachment_view, NULL);
    for (uint32_t part = 0; part < resource->mips * resource->layers; part++)
        gpu->vk.DestroyImageView(gpu->device, resource->part_views[part], NULL);
    if (resource->image)
        vmaDestroyImage(gpu->allocator, resource->image, resource->allocation);
    if (resource->buffer)
        vmaDestroyBuffer(gpu->allocator, resource->buffer, resource->allocation);
    gpu->bytes -= resource->allocated_bytes;
    memory_free(gpu->ctx, resource);
}

static void destroy(gpu_device *gpu, gpu_resource *resource)
{
    gpu_resource *surround = resource->surround;
    if (resource->is_borrowed)
        memory_free(gpu->ctx, resource);
    else
        destroy_own(gpu, resource);
    if (surround)
        destroy_own(gpu, surround);
}

static gpu_resource *allocate(gpu_device *gpu, const char *name, uint32_t mips, uint32_t layers)
{
    gpu_resource *resource = memory_zeroed(
        gpu->ctx, 1, sizeof *resource + (size_t)mips * layers * sizeof resource->states[0]);
    if (resource) {
        resource->name = name;
        resource->mips = mips;
        resource->layers = layers;
    }
    return resource;
}

static culet_result check_allocation(gpu_device *gpu, gpu_resource *resource, VkResult result,
                                     const VmaAllocationInfo *info)
{
    if (result != VK_SUCCESS) {
        char doing[128];
        (void)snprintf(doing, sizeof doing, "allocating %s, with %" PRIu64 " MiB in use",
                       resource->name, gpu->bytes >> 20);
        return gpu_check(gpu, result, doing);
    }
    resource->allocated_bytes = info->size;
    resource->mapped = info->pMappedData;
    gpu->bytes += info->size;
    gpu->peak_bytes = MAX(gpu->peak_bytes, gpu->bytes);
    return CULET_OK;
}

// Hands over a finished resource, or destroys an unfinished one.
static culet_result deliver(gpu_device *gpu, culet_result result, gpu_resource *made,
                            gpu_resource **resource)
{
    if (result == CULET_OK)
        *resource = made;
    else
        destroy(gpu, made);
    return result;
}

static VmaAllocationCreateInfo placement(gpu_memory memory)
{
    if (memory != MEMORY_UPLOAD && memory != MEMORY_READBACK)
        return (VmaAllocationCreateInfo){.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE,
                                         .requiredFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    // Every device has coherent memory, and with it nothing needs flushing.
    return (VmaAllocationCreateInfo){
        .usage = VMA_MEMORY_USAGE_AUTO_PREFER_HOST,
        .flags = VMA_ALLOCATION_CREATE_MAPPED_BIT | VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT,
        .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    };
}

static VkBufferCreateInfo buffer_info(uint64_t bytes, gpu_memory memory)
{
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
    };
    if (memory == MEMORY_DEVICE)
        info.usage |= VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                      VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    return info;
}

static culet_result allocate_buffer(gpu_device *gpu, gpu_resource *resource, gpu_memory memory)
{
    VkBufferCreateInfo info = buffer_info(resource->bytes, memory);
    const uint32_t families[] = {gpu->queue_family, gpu->copy_family};
    if (memory == MEMORY_DOWNLOADED && families[0] != families[1]) {
        info.sharingMode = VK_SHARING_MODE_CONCURRENT;
        info.queueFamilyIndexCount = COUNT_OF(families);
        info.pQueueFamilyIndices = families;
    }
    VmaAllocationCreateInfo place = placement(memory);
    if (memory == MEMORY_EXPORTED)
        TRY(export_prepare(gpu, &info, &place));
    VmaAllocationInfo allocation;
    VkResult result =
        vmaCreateBufferWithAlignment(gpu->allocator, &info, &place, MIN_BUFFER_BYTES,
                                     &resource->buffer, &resource->allocation, &allocation);
    return check_allocation(gpu, resource, result, &allocation);
}

static culet_result allocate_between_guards(gpu_device *gpu, gpu_resource *resource)
{
    resource->surround = allocate(gpu, resource->name, 1, 1);
    if (!resource->surround)
        return CULET_ERROR_MEMORY;
    resource->surround->bytes = GUARD_BYTES + resource->bytes + GUARD_BYTES;
    TRY(allocate_buffer(gpu, resource->surround, MEMORY_DEVICE));
    VkBufferCreateInfo info = buffer_info(resource->bytes, MEMORY_DEVICE);
    return gpu_check(gpu,
                     vmaCreateAliasingBuffer2(gpu->allocator, resource->surround->allocation,
                                              GUARD_BYTES, &info, &resource->buffer),
                     "guarding a buffer");
}

static culet_result init_buffer(gpu_device *gpu, gpu_resource *resource, gpu_memory memory)
{
    TRY(gpu->checks_memory && memory == MEMORY_DEVICE ? allocate_between_guards(gpu, resource)
                                                      : allocate_buffer(gpu, resource, memory));
    resource->address = gpu->vk.GetBufferDeviceAddress(
        gpu->device, &(VkBufferDeviceAddressInfo){
                         .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                         .buffer = resource->buffer,
                     });
    // Submitting makes what the CPU wrote visible.
    resource->states[0].has_contents = memory == MEMORY_UPLOAD;
    gpu_name(gpu, VK_OBJECT_TYPE_BUFFER, (uint64_t)resource->buffer, resource->name);
    return CULET_OK;
}

culet_result gpu_create_buffer(gpu_device *gpu, const char *name, gpu_memory memory, uint64_t bytes,
                               gpu_resource **resource)
{
    if (bytes > gpu->info.max_buffer_bytes)
        return FAIL(gpu->ctx, CULET_ERROR_LIMIT,
                    "the %s buffer needs %" PRIu64 " bytes, and the device allows %" PRIu64, name,
                    bytes, gpu->info.max_buffer_bytes);
    gpu_resource *made = allocate(gpu, name, 1, 1);
    if (!made)
        return CULET_ERROR_MEMORY;
    made->bytes = round_up(MAX(bytes, 4), 4);
    return deliver(gpu, init_buffer(gpu, made, memory), made, resource);
}

uint64_t gpu_grown_size(const gpu_device *gpu, const gpu_resource *buffer, uint64_t bytes)
{
    if (gpu->checks_memory) // the canary starts where the need ends
        return bytes;
    // A scene that is loaded at once wastes nothing, and one that creeps up is rarely moved.
    uint64_t old_bytes = buffer ? buffer->bytes : 0;
    uint64_t roomy = MIN(old_bytes + old_bytes / 16 + MIN_BUFFER_BYTES, gpu->info.max_buffer_bytes);
    return MAX(bytes, roomy);
}

culet_result gpu_reserve_buffer(gpu_device *gpu, const char *name, gpu_memory memory,
                                uint64_t bytes, gpu_resource **buffer)
{
    if (*buffer &&
        (gpu->checks_memory ? MAX(bytes, 4) == (*buffer)->bytes : bytes <= (*buffer)->bytes))
        return CULET_OK;
    gpu_resource *grown;
    TRY(gpu_create_buffer(gpu, name, memory, gpu_grown_size(gpu, *buffer, bytes), &grown));
    gpu_retire(gpu, buffer);
    *buffer = grown;
    return CULET_OK;
}

static culet_result create_view(gpu_device *gpu, VkImageViewCreateInfo info,
                                VkImageUsageFlags usage, VkImageView *view)
{
    info.pNext = &(VkImageViewUsageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, .usage = usage};
    VkImageView made;
    TRY_VK(gpu, gpu->vk.CreateImageView(gpu->device, &info, NULL, &made), "creating an image view");
    *view = made;
    return CULET_OK;
}

static culet_result create_views(gpu_device *gpu, gpu_resource *image, const gpu_image_desc *desc)
{
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->image,
        .viewType = desc->layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = desc->format,
        .subresourceRange = {image->aspect, 0, image->mips, 0, image->layers},
    };
    TRY(create_view(gpu, info, desc->usage, &image->view));

    bool stores_mips = image->mips > 1 && (desc->usage & VK_IMAGE_USAGE_STORAGE_BIT);
    info.viewType = VK_IMAGE_VIEW_TYPE_2D;
    for (uint32_t part = 0; part < (stores_mips ? image->mips : desc->layers); part++) {
        info.subresourceRange = (VkImageSubresourceRange){image->aspect, stores_mips ? part : 0, 1,
                                                          stores_mips ? 0 : part, 1};
        TRY(create_view(gpu, info, desc->usage, &image->part_views[part]));
    }
    info.format = desc->attachment_format;
    if (desc->attachment_format)
        TRY(create_view(gpu, info, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, &image->attachment_view));
    return CULET_OK;
}

static culet_result init_image(gpu_device *gpu, gpu_resource *image, const gpu_image_desc *desc)
{
    const VkFormat formats[] = {desc->format, desc->attachment_format};
    VkImageFormatListCreateInfo format_list = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO,
        .viewFormatCount = desc->attachment_format ? 2 : 1,
        .pViewFormats = formats,
    };
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .pNext = &format_list,
        .flags = desc->attachment_format ? VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = desc->format,
        .extent = {desc->width, desc->height, 1},
        .mipLevels = image->mips,
        .arrayLayers = image->layers,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = desc->usage,
    };
    VmaAllocationCreateInfo place = placement(MEMORY_DEVICE);
    VmaAllocationInfo allocation;
    VkResult result = vmaCreateImage(gpu->allocator, &info, &place, &image->image,
                                     &image->allocation, &allocation);
    TRY(check_allocation(gpu, image, result, &allocation));

    char name[128];
    (void)snprintf(name, sizeof name, "%s of %s", desc->name, desc->owner);
    gpu_name(gpu, VK_OBJECT_TYPE_IMAGE, (uint64_t)image->image, name);
    return create_views(gpu, image, desc);
}

culet_result gpu_create_image(gpu_device *gpu, const gpu_image_desc *desc, gpu_resource **resource)
{
    gpu_resource *made = allocate(gpu, desc->name, MAX(desc->mips, 1), MAX(desc->layers, 1));
    if (!made)
        return CULET_ERROR_MEMORY;
    made->width = desc->width;
    made->height = desc->height;
    made->aspect =
        desc->format == DEPTH_FORMAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    return deliver(gpu, init_image(gpu, made, desc), made, resource);
}

culet_result gpu_borrow_image(gpu_device *gpu, VkImage image, VkImageView view, VkExtent2D size,
                              VkImageLayout layout, gpu_resource **resource)
{
    gpu_resource *made = allocate(gpu, "target", 1, 1);
    if (!made)
        return CULET_ERROR_MEMORY;
    made->is_borrowed = true;
    made->image = image;
    made->view = view;
    made->aspect = VK_IMAGE_ASPECT_COLOR_BIT;
    made->width = size.width;
    made->height = size.height;
    made->states[0] = (gpu_state){
        .write_stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .write_access = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .layout = layout,
        .has_contents = layout != VK_IMAGE_LAYOUT_UNDEFINED,
    };
    *resource = made;
    gpu_retire(gpu, &made);
    return CULET_OK;
}

void gpu_retire(gpu_device *gpu, gpu_resource **resource)
{
    if (!*resource)
        return;
    (*resource)->last_submission = gpu->submitted + 1;
    (*resource)->next_retired = gpu->retired;
    gpu->retired = *resource;
    *resource = NULL;
}

void gpu_free_retired(gpu_device *gpu)
{
    // The newest are first, so all after the first finished one are finished too.
    gpu_resource **link = &gpu->retired;
    while (*link && (*link)->last_submission > gpu->finished)
        link = &(*link)->next_retired;
    while (*link) {
        gpu_resource *finished = *link;
        *link = finished->next_retired;
        destroy(gpu, finished);
    }
}

void gpu_settle_retired(gpu_device *gpu)
{
    for (gpu_resource *r = gpu->retired; r && r->last_submission > gpu->submitted;
         r = r->next_retired)
        r->last_submission = gpu->submitted;
    gpu_free_retired(gpu);
}
