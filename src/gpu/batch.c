#include "gpu/batch.h"

#include "base/maths.h"
#include "gpu/pipeline.h"

enum {
    MIN_STAGING_BYTES = 64 << 10,
    MAX_KEPT_STAGING_BYTES = 2 << 20, // a larger upload gets a buffer of its own
    STAGING_ALIGNMENT = 64,
    LEAN_USES_BEFORE_SHRINKING = 8,
};

static void recycle_staging(gpu_batch *batch)
{
    bool lean = batch->staging && batch->staging->bytes > MIN_STAGING_BYTES &&
                batch->staged_bytes < batch->staging->bytes / 4;
    batch->lean_uses = lean ? batch->lean_uses + 1 : 0;
    if (batch->lean_uses == LEAN_USES_BEFORE_SHRINKING)
        gpu_retire(batch->gpu, &batch->staging);
    batch->staging_used = 0;
    batch->staged_bytes = 0;
}

static gpu_batch *find_free_batch(gpu_device *gpu)
{
    // The one that has waited longest, so that each comes round and can give its staging back.
    gpu_batch *oldest = gpu->batches;
    for (gpu_batch *batch = gpu->batches; batch; batch = batch->next)
        if (batch->submission < oldest->submission)
            oldest = batch;
    if (oldest && oldest->submission <= gpu->finished)
        return oldest;

    gpu_batch *made = memory_zeroed(gpu->ctx, 1, sizeof *made);
    if (made) {
        *made = (gpu_batch){.gpu = gpu, .next = gpu->batches};
        gpu->batches = made;
    }
    return made;
}

culet_result gpu_begin_batch(gpu_device *gpu, gpu_batch **batch)
{
    TRY(gpu_reach(gpu, 0, CULET_POLL));
    gpu_settle_retired(gpu); // this batch may need that memory, and fail without it
    gpu_batch *found = find_free_batch(gpu);
    if (!found)
        return CULET_ERROR_MEMORY;
    recycle_staging(found);
    TRY(commands_begin(gpu, gpu->queue_family, &found->command_pool, &found->commands));
    *batch = found;
    return CULET_OK;
}

culet_result batch_stage(gpu_batch *batch, uint64_t bytes, gpu_staged *staged)
{
    gpu_device *gpu = batch->gpu;
    uint64_t kept_limit = MIN(MAX_KEPT_STAGING_BYTES, gpu->info.max_buffer_bytes);
    if (bytes > kept_limit) {
        gpu_resource *own;
        TRY(gpu_create_buffer(gpu, "staging", MEMORY_UPLOAD, bytes, &own));
        *staged = (gpu_staged){own, 0, own->mapped};
        gpu_retire(gpu, &own);
    } else {
        uint64_t offset = round_up(batch->staging_used, STAGING_ALIGNMENT);
        if (!batch->staging || offset + bytes > batch->staging->bytes) {
            uint64_t whole = batch->staged_bytes + bytes;
            uint64_t size = MIN(MAX(whole + whole / 2, MIN_STAGING_BYTES), kept_limit);
            gpu_retire(gpu, &batch->staging);
            TRY(gpu_create_buffer(gpu, "staging", MEMORY_UPLOAD, size, &batch->staging));
            offset = 0;
        }
        *staged = (gpu_staged){batch->staging, offset, batch->staging->mapped + offset};
        batch->staging_used = offset + bytes;
    }
    batch->staged_bytes += bytes;
    return CULET_OK;
}

culet_result batch_reserve_descriptors(gpu_batch *batch, uint32_t sets)
{
    gpu_device *gpu = batch->gpu;
    batch->sets_left = sets;
    if (batch->descriptor_pool && sets <= batch->descriptor_sets)
        return gpu_check(gpu, gpu->vk.ResetDescriptorPool(gpu->device, batch->descriptor_pool, 0),
                         "resetting descriptors");
    sets = 2 * sets + 1;
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, sets * SAMPLED_BINDINGS},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, sets * STORAGE_BINDINGS},
    };
    VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = sets,
        .poolSizeCount = COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    VkDescriptorPool pool;
    TRY_VK(gpu, gpu->vk.CreateDescriptorPool(gpu->device, &info, NULL, &pool),
           "creating a descriptor pool");
    gpu->vk.DestroyDescriptorPool(gpu->device, batch->descriptor_pool, NULL);
    batch->descriptor_pool = pool;
    batch->descriptor_sets = sets;
    return CULET_OK;
}

culet_result batch_take_descriptors(gpu_batch *batch, VkDescriptorSet *set)
{
    gpu_device *gpu = batch->gpu;
    if (batch->sets_left == 0) // only some drivers would notice
        return gpu_check(gpu, VK_ERROR_OUT_OF_POOL_MEMORY, "allocating descriptors");
    batch->sets_left--;
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = batch->descriptor_pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &gpu->image_set_layout,
    };
    return gpu_check(gpu, gpu->vk.AllocateDescriptorSets(gpu->device, &info, set),
                     "allocating descriptors");
}

culet_result batch_submit(gpu_batch *batch, const batch_signals *others)
{
    gpu_device *gpu = batch->gpu;
    TRY(commands_submit(gpu, gpu->queue, batch->commands, gpu->timeline, gpu->submitted + 1,
                        others));
    batch->submission = ++gpu->submitted;
    return CULET_OK;
}

void gpu_destroy_batches(gpu_device *gpu)
{
    while (gpu->batches) {
        gpu_batch *batch = gpu->batches;
        gpu->batches = batch->next;
        gpu_retire(gpu, &batch->staging);
        gpu->vk.DestroySemaphore(gpu->device, batch->acquired, NULL);
        gpu->vk.DestroyDescriptorPool(gpu->device, batch->descriptor_pool, NULL);
        gpu->vk.DestroyCommandPool(gpu->device, batch->command_pool, NULL);
        memory_free(gpu->ctx, batch);
    }
}
