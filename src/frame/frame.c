#include "frame/frame.h"

void frame_init(frame *f, gpu_device *gpu, const scene *s)
{
    f->gpu = gpu;
    f->scene = s;
    graph_reset(&f->graph, gpu->ctx);
}

void frame_free(frame *f)
{
    if (!f->gpu)
        return;
    pipelines_destroy(f->gpu, &f->pipelines);
    workspace_retire(&f->work, f->gpu);
    graph_free(&f->graph);
    ARRAY_FREE(f->gpu->ctx, &f->direct_draws);
    ARRAY_FREE(f->gpu->ctx, &f->copies);
    ARRAY_FREE(f->gpu->ctx, &f->constants);
    gpu_retire(f->gpu, &f->constant_buffer);
}

culet_result frame_begin(frame *f)
{
    graph_reset(&f->graph, f->gpu->ctx);
    f->unstaged_bytes = 0;
    f->direct_draws.count = f->copies.count = 0;
    return gpu_begin_batch(f->gpu, &f->batch);
}

culet_result frame_submit(frame *f, VkQueryPool timestamps)
{
    TRY(graph_record(&f->graph, f->batch, timestamps));
    TRY(batch_submit(f->batch, &(batch_signals){0}));
    graph_commit(&f->graph);
    return CULET_OK;
}

VkDeviceAddress use_table(frame *f, table_kind which, use_kind kind)
{
    return graph_use_all(&f->graph, f->scene->tables[which].buffer, kind);
}

VkDeviceAddress use_work(frame *f, work_buffer which, use_kind kind)
{
    return graph_use_all(&f->graph, f->work.buffers[which], kind);
}

VkDeviceAddress use_staged(frame *f, gpu_staged staged, use_kind kind)
{
    return graph_use_all(&f->graph, staged.buffer, kind) + staged.offset;
}

VkDeviceAddress use_saved_transforms(frame *f)
{
    return f->scene->groups.moved.count ? use_work(f, WORK_SAVED_TRANSFORMS, USE_COMPUTE_READ) : 0;
}

shader_call frame_call(frame *f, gpu_pipeline_desc pipeline, const void *push, size_t push_bytes)
{
    shader_call call = {.push_bytes = (uint32_t)push_bytes};
    pipeline.has_pages = has_hierarchies(f->scene);
    if (f->graph.failure == CULET_OK)
        f->graph.failure = pipelines_get(f->gpu, &f->pipelines, &pipeline, &call.pipeline);
    f->graph.descriptor_sets++;
    memcpy(call.push, push, push_bytes);
    return call;
}

void bind_image(frame *f, shader_call *call, uint32_t binding, gpu_resource *image, use_kind kind)
{
    graph_use_all(&f->graph, image, kind);
    call->images[binding] = image->view;
}

void bind_mip(frame *f, shader_call *call, uint32_t binding, gpu_resource *image, uint32_t mip,
              use_kind kind)
{
    graph_use_range(&f->graph, image, kind, (subresources){mip, 1, 0, 1});
    call->images[binding] = image->mips > 1 ? image->part_views[mip] : image->view;
}

static culet_result record_images(gpu_batch *batch, VkPipelineBindPoint point,
                                  const VkImageView images[IMAGE_BINDINGS])
{
    const gpu_device *gpu = batch->gpu;
    VkDescriptorSet set = VK_NULL_HANDLE;
    if (point == VK_PIPELINE_BIND_POINT_GRAPHICS) // blending names the shadow maps even if absent
        TRY(batch_take_descriptors(batch, &set));
    for (uint32_t binding = 0; binding < IMAGE_BINDINGS; binding++) {
        if (!images[binding])
            continue;
        if (!set)
            TRY(batch_take_descriptors(batch, &set));
        bool sampled = binding < SAMPLED_BINDINGS;
        VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = binding,
            .descriptorCount = 1,
            .descriptorType =
                sampled ? VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
            .pImageInfo =
                &(VkDescriptorImageInfo){
                    .imageView = images[binding],
                    .imageLayout =
                        use_traits_of(sampled ? USE_COMPUTE_SAMPLE : USE_COMPUTE_WRITE)->layout,
                },
        };
        gpu->vk.UpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
    }
    if (set)
        gpu->vk.CmdBindDescriptorSets(batch->commands, point, gpu->pipeline_layout, 0, 1, &set, 0,
                                      NULL);
    return CULET_OK;
}

culet_result record_call(gpu_batch *batch, VkPipelineBindPoint point, const shader_call *call)
{
    const gpu_device *gpu = batch->gpu;
    gpu->vk.CmdBindPipeline(batch->commands, point, call->pipeline);
    gpu->vk.CmdPushConstants(batch->commands, gpu->pipeline_layout, PIPELINE_STAGES, 0,
                             call->push_bytes, call->push);
    gpu->vk.CmdBindDescriptorSets(batch->commands, point, gpu->pipeline_layout, 1, 1,
                                  &gpu->texture_set, 0, NULL);
    return record_images(batch, point, call->images);
}

typedef struct dispatch_pass {
    shader_call call;
    uint32_t work_groups;
    VkBuffer indirect; // if set, it holds the count at `offset`
    uint64_t offset;
} dispatch_pass;

static culet_result record_dispatch(gpu_batch *batch, const void *args)
{
    const dispatch_pass *pass = args;
    TRY(record_call(batch, VK_PIPELINE_BIND_POINT_COMPUTE, &pass->call));
    if (pass->indirect)
        batch->gpu->vk.CmdDispatchIndirect(batch->commands, pass->indirect, pass->offset);
    else
        batch->gpu->vk.CmdDispatch(batch->commands, pass->work_groups, 1, 1);
    return CULET_OK;
}

void add_dispatch(frame *f, const char *name, shader_call call, uint32_t work_groups)
{
    dispatch_pass pass = {.call = call,
                          .work_groups = MIN(MAX(work_groups, 1), frame_work_groups(f))};
    graph_add_pass(&f->graph, name, record_dispatch, &pass, sizeof pass);
}

void add_list_dispatch(frame *f, const char *name, shader_call call, size_t offset)
{
    gpu_resource *counters = f->work.buffers[WORK_COUNTERS];
    graph_use_indirect(&f->graph, counters, offset, 1, 0, sizeof(VkDispatchIndirectCommand));
    dispatch_pass pass = {.call = call, .indirect = counters->buffer, .offset = offset};
    graph_add_pass(&f->graph, name, record_dispatch, &pass, sizeof pass);
}
