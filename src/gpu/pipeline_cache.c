#include "gpu/pipeline_cache.h"

#include "base/checksum.h"

#include <string.h>

// Drivers trust a cache's contents, and some crash on damaged ones. So the driver's bytes follow a
// checksum of them and of the names of the device and the driver.
static uint64_t seal_of(const gpu_device *gpu, const void *bytes, size_t size)
{
    return checksum(bytes, size) ^ checksum(gpu->info.name, strlen(gpu->info.name)) ^
           checksum(gpu->info.driver, strlen(gpu->info.driver));
}

culet_result gpu_create_pipeline_cache(gpu_device *gpu, const void *saved, size_t size)
{
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    uint64_t seal;
    if (saved && size > sizeof seal) {
        const char *own = (const char *)saved + sizeof seal;
        memcpy(&seal, saved, sizeof seal);
        if (seal == seal_of(gpu, own, size - sizeof seal)) {
            info.pInitialData = own;
            info.initialDataSize = size - sizeof seal;
        }
    }
    VkPipelineCache cache;
    TRY_VK(gpu, gpu->vk.CreatePipelineCache(gpu->device, &info, NULL, &cache),
           "creating the pipeline cache");
    gpu->pipeline_cache = cache;
    return CULET_OK;
}

culet_result gpu_save_pipeline_cache(gpu_device *gpu, void *bytes, size_t *size)
{
    const char *doing = "saving the pipelines";
    uint64_t seal;
    size_t needed;
    TRY_VK(gpu, gpu->vk.GetPipelineCacheData(gpu->device, gpu->pipeline_cache, &needed, NULL),
           doing);
    if (bytes && *size < needed + sizeof seal)
        return FAIL(gpu->ctx, CULET_ERROR_ARGUMENT,
                    "the pipelines need %zu bytes, and there are %zu", needed + sizeof seal, *size);
    if (bytes) {
        char *own = (char *)bytes + sizeof seal;
        TRY_VK(gpu, gpu->vk.GetPipelineCacheData(gpu->device, gpu->pipeline_cache, &needed, own),
               doing);
        seal = seal_of(gpu, own, needed);
        memcpy(bytes, &seal, sizeof seal);
    }
    *size = needed + sizeof seal;
    return CULET_OK;
}
