#include "gpu/download.h"

#include "gpu/commands.h"

culet_result download_submit(gpu_device *gpu, gpu_download *download, const download_part *parts,
                             size_t count)
{
    if (!download->timeline)
        TRY(gpu_create_timeline(gpu, &download->timeline));
    TRY(commands_begin(gpu, gpu->copy_family, &download->pool, &download->commands));
    for (size_t i = 0; i < count; i++)
        gpu->vk.CmdCopyBuffer(download->commands, parts[i].from->buffer, parts[i].to->buffer, 1,
                              &(VkBufferCopy){.size = parts[i].bytes});
    VkDependencyInfo to_host = {
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers =
            &(VkMemoryBarrier2){
                .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                .srcStageMask = VK_PIPELINE_STAGE_2_COPY_BIT,
                .srcAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
                .dstStageMask = VK_PIPELINE_STAGE_2_HOST_BIT,
                .dstAccessMask = VK_ACCESS_2_HOST_READ_BIT,
            },
    };
    gpu->vk.CmdPipelineBarrier2(download->commands, &to_host);
    TRY(commands_submit(gpu, gpu->copy_queue, download->commands, download->timeline,
                        download->submitted + 1,
                        &(batch_signals){.wait = gpu->timeline, .wait_value = gpu->submitted}));
    download->submitted++;
    return CULET_OK;
}

culet_result download_finish(gpu_device *gpu, const gpu_download *download, culet_wait wait)
{
    uint64_t reached = 0;
    if (download->submitted > 0)
        TRY(gpu_read_timeline(gpu, download->timeline, download->submitted, wait, &reached));
    return reached >= download->submitted ? CULET_OK : CULET_NOT_READY;
}

void download_destroy(gpu_device *gpu, gpu_download *download)
{
    if (!gpu->lost)
        (void)download_finish(gpu, download, CULET_WAIT); // a lost device is as good as idle
    if (download->pool)
        gpu->vk.DestroyCommandPool(gpu->device, download->pool, NULL);
    if (download->timeline)
        gpu->vk.DestroySemaphore(gpu->device, download->timeline, NULL);
    *download = (gpu_download){0};
}
