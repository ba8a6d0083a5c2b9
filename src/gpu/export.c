#include "gpu/export.h"

#define HANDLE_TYPE VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT

static const VkExternalMemoryBufferCreateInfo external_buffer = {
    .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, .handleTypes = HANDLE_TYPE};

static culet_result create_pool(gpu_device *gpu, const VkBufferCreateInfo *buffer,
                                const VmaAllocationCreateInfo *place)
{
    gpu->export_info = (VkExportMemoryAllocateInfo){
        .sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO, .handleTypes = HANDLE_TYPE};
    VmaPoolCreateInfo info = {.pMemoryAllocateNext = &gpu->export_info};
    const char *doing = "finding memory to export";
    TRY_VK(
        gpu,
        vmaFindMemoryTypeIndexForBufferInfo(gpu->allocator, buffer, place, &info.memoryTypeIndex),
        doing);
    return gpu_check(gpu, vmaCreatePool(gpu->allocator, &info, &gpu->export_pool), doing);
}

culet_result export_prepare(gpu_device *gpu, VkBufferCreateInfo *buffer,
                            VmaAllocationCreateInfo *place)
{
    if (!gpu->can_export)
        return FAIL(gpu->ctx, CULET_ERROR_UNSUPPORTED,
                    "exporting memory needs a device of Culet's own "
                    "with " VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME);
    buffer->pNext = &external_buffer;
    if (!gpu->export_pool)
        TRY(create_pool(gpu, buffer, place));
    place->pool = gpu->export_pool;
    place->flags |= VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT;
    return CULET_OK;
}

culet_result export_open(gpu_device *gpu, const gpu_resource *buffer, culet_exported_array *array)
{
    VmaAllocationInfo allocation;
    vmaGetAllocationInfo(gpu->allocator, buffer->allocation, &allocation);
    const VkMemoryGetFdInfoKHR info = {.sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
                                       .memory = allocation.deviceMemory,
                                       .handleType = HANDLE_TYPE};
    int descriptor;
    TRY_VK(gpu, gpu->vk.GetMemoryFdKHR(gpu->device, &info, &descriptor), "exporting memory");
    *array = (culet_exported_array){descriptor, allocation.size};
    return CULET_OK;
}
