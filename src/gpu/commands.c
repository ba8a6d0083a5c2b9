#include "gpu/commands.h"

static culet_result create_commands(gpu_device *gpu, uint32_t family, VkCommandPool *pool,
                                    VkCommandBuffer *commands)
{
    if (!*pool) {
        VkCommandPoolCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
            .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
            .queueFamilyIndex = family,
        };
        VkCommandPool made;
        TRY_VK(gpu, gpu->vk.CreateCommandPool(gpu->device, &info, NULL, &made),
               "creating a command pool");
        *pool = made;
    }
    VkCommandBufferAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = *pool,
        .commandBufferCount = 1,
    };
    return gpu_check(gpu, gpu->vk.AllocateCommandBuffers(gpu->device, &info, commands),
                     "creating a command buffer");
}

culet_result commands_begin(gpu_device *gpu, uint32_t family, VkCommandPool *pool,
                            VkCommandBuffer *commands)
{
    if (!*commands)
        TRY(create_commands(gpu, family, pool, commands));
    TRY_VK(gpu, gpu->vk.ResetCommandPool(gpu->device, *pool, 0), "resetting commands");
    VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    return gpu_check(gpu, gpu->vk.BeginCommandBuffer(*commands, &info), "beginning commands");
}

static VkSemaphoreSubmitInfo around_all_commands(VkSemaphore semaphore, uint64_t value)
{
    return (VkSemaphoreSubmitInfo){
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
        .semaphore = semaphore,
        .value = value,
        .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
    };
}

culet_result commands_submit(gpu_device *gpu, VkQueue queue, VkCommandBuffer commands,
                             VkSemaphore timeline, uint64_t value, const batch_signals *others)
{
    TRY_VK(gpu, gpu->vk.EndCommandBuffer(commands), "recording commands");
    const VkSemaphoreSubmitInfo wait = around_all_commands(others->wait, others->wait_value);
    const VkSemaphoreSubmitInfo own = around_all_commands(timeline, value);
    const VkSemaphoreSubmitInfo other = around_all_commands(others->signal, others->signal_value);
    // The signals of one batch have no order, and the timeline must say that the other's is done.
    const VkSubmitInfo2 batches[] = {
        {
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
            .commandBufferInfoCount = 1,
            .pCommandBufferInfos =
                &(VkCommandBufferSubmitInfo){
                    .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                    .commandBuffer = commands,
                },
            .waitSemaphoreInfoCount = others->wait ? 1 : 0,
            .pWaitSemaphoreInfos = &wait,
            .signalSemaphoreInfoCount = 1,
            .pSignalSemaphoreInfos = others->signal ? &other : &own,
        },
        {
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
            .signalSemaphoreInfoCount = 1,
            .pSignalSemaphoreInfos = &own,
        },
    };
    if (gpu->host.lock_queue)
        gpu->host.lock_queue(gpu->host.user);
    VkResult result = gpu->vk.QueueSubmit2(queue, others->signal ? 2 : 1, batches, VK_NULL_HANDLE);
    if (gpu->host.unlock_queue)
        gpu->host.unlock_queue(gpu->host.user);
    return gpu_check(gpu, result, "submitting commands");
}
