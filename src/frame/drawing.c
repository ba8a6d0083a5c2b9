#include "frame/drawing.h"

_Static_assert(offsetof(raster_args, source) == 0,
               "record_draw_list() pushes into the draw_source");

static VkRenderingAttachmentInfo use_attachment(frame *f, drawing *d, gpu_resource *image,
                                                uint32_t layer, use_kind kind)
{
    graph_use_range(&f->graph, image, kind, (subresources){0, 1, layer, 1});
    d->size = (VkExtent2D){image->width, image->height};
    const use_traits *traits = use_traits_of(kind);
    VkImageView whole = image->attachment_view ? image->attachment_view : image->view;
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = image->part_views[layer] ? image->part_views[layer] : whole,
        .imageLayout = traits->layout,
        .loadOp = traits->needs_contents ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = traits->writes ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_NONE,
    };
}

void use_color(frame *f, drawing *d, gpu_resource *image, use_kind kind)
{
    d->colors[d->color_count++] = use_attachment(f, d, image, 0, kind);
}

void use_depth(frame *f, drawing *d, gpu_resource *image, uint32_t layer, use_kind kind)
{
    d->depth = use_attachment(f, d, image, layer, kind);
}

drawing drawing_of_meshes(const frame *f, const job_record *job)
{
    return (drawing){
        .snap = job->camera.snap,
        .line_width = job->options.line_width,
        .indices = f->scene->tables[TABLE_INDICES].buffer->buffer,
        .positions = f->scene->tables[TABLE_POSITIONS].buffer->buffer,
    };
}

draw_list use_draw_list(frame *f, work_buffer commands, uint32_t first, uint32_t room,
                        size_t count_offset)
{
    gpu_resource *buffer = f->work.buffers[commands];
    gpu_resource *counters = f->work.buffers[WORK_COUNTERS];
    draw_list list = {
        .commands = buffer->buffer,
        .counters = counters->buffer,
        .offset = first * sizeof(draw_command),
        .count_offset = count_offset,
        .room = room,
        .is_multi_draw = f->gpu->info.multi_draw,
    };
    graph_use_indirect(&f->graph, buffer, list.offset, room, sizeof(draw_command),
                       sizeof(VkDrawIndexedIndirectCommand));
    if (list.is_multi_draw)
        graph_use_indirect(&f->graph, counters, count_offset, 1, 0, sizeof(uint32_t));
    return list;
}

draw_list use_blended_draws(frame *f, culet_topology topology)
{
    uint32_t room = f->scene->bins.blended;
    return use_draw_list(f, WORK_BLEND_COMMANDS, topology * room, room,
                         offsetof(cull_counters, blended));
}

draw_source use_draw_source(frame *f, work_buffer ids, work_buffer commands, bool is_indirect)
{
    draw_source source = {.ids = use_work(f, ids, USE_VERTEX_READ), .command = NO_COMMAND};
    if (is_indirect && !f->gpu->info.multi_draw)
        source.commands = use_work(f, commands, USE_VERTEX_READ);
    return source;
}

void begin_drawing(gpu_batch *batch, const drawing *d)
{
    const vulkan_functions *vk = &batch->gpu->vk;
    VkCommandBuffer commands = batch->commands;
    VkRect2D area = {.extent = d->size};
    if (d->area.width > 0)
        area =
            (VkRect2D){{(int32_t)d->area.x, (int32_t)d->area.y}, {d->area.width, d->area.height}};
    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = area,
        .layerCount = 1,
        .colorAttachmentCount = d->color_count,
        .pColorAttachments = d->colors,
        .pDepthAttachment = d->depth.imageView ? &d->depth : NULL,
    };
    vk->CmdBeginRendering(commands, &info);
    vk->CmdSetViewport(commands, 0, 1,
                       &(VkViewport){0, 0, (float)d->size.width, (float)d->size.height, 0, 1});
    vk->CmdSetScissor(commands, 0, 1, &area);
    // A rasterizer may cover samples by snapped vertices and take depth from the true ones. The
    // plane of a triangle seen edge-on then reaches far in front of its bounds. Pushing each
    // triangle back by its slope over that distance keeps every depth within them.
    vk->CmdSetDepthBias(commands, 0, 0, -d->snap);
    vk->CmdSetLineWidth(commands, MAX(d->line_width, 1));
    if (!d->indices)
        return;
    vk->CmdBindIndexBuffer(commands, d->indices, 0, VK_INDEX_TYPE_UINT32);
    vk->CmdBindVertexBuffers(commands, 0, 1, &d->positions, &(VkDeviceSize){0});
}

void record_draw_list(gpu_batch *batch, const draw_list *list)
{
    const gpu_device *gpu = batch->gpu;
    const uint32_t stride = sizeof(draw_command);
    PFN_vkCmdDrawIndirectCount draw_all =
        list->has_no_indices ? gpu->vk.CmdDrawIndirectCount : gpu->vk.CmdDrawIndexedIndirectCount;
    PFN_vkCmdDrawIndirect draw_one =
        list->has_no_indices ? gpu->vk.CmdDrawIndirect : gpu->vk.CmdDrawIndexedIndirect;
    if (list->is_multi_draw) {
        if (list->room > 0)
            draw_all(batch->commands, list->commands, list->offset, list->counters,
                     list->count_offset, list->room, stride);
        return;
    }
    for (uint32_t i = 0; i < list->room; i++) {
        uint32_t command = (uint32_t)(list->offset / stride) + i;
        gpu->vk.CmdPushConstants(batch->commands, gpu->pipeline_layout, PIPELINE_STAGES,
                                 offsetof(draw_source, command), sizeof command, &command);
        draw_one(batch->commands, list->commands, (uint64_t)command * stride, 1, stride);
    }
}

typedef struct fullscreen_pass {
    drawing drawing;
    shader_call call;
    VkRect2D scissor;
} fullscreen_pass;

static culet_result record_fullscreen(gpu_batch *batch, const void *args)
{
    const fullscreen_pass *pass = args;
    const vulkan_functions *vk = &batch->gpu->vk;
    begin_drawing(batch, &pass->drawing);
    if (pass->call.pipeline) {
        TRY(record_call(batch, VK_PIPELINE_BIND_POINT_GRAPHICS, &pass->call));
        vk->CmdSetScissor(batch->commands, 0, 1, &pass->scissor);
        vk->CmdSetCullMode(batch->commands, VK_CULL_MODE_NONE);
        vk->CmdDraw(batch->commands, 3, 1, 0, 0);
    }
    vk->CmdEndRendering(batch->commands);
    return CULET_OK;
}

void add_fullscreen(frame *f, const char *name, const drawing *d, shader_call call,
                    VkRect2D scissor)
{
    fullscreen_pass pass = {*d, call, scissor};
    graph_add_pass(&f->graph, name, record_fullscreen, &pass, sizeof pass);
}

void add_depth_copy(frame *f, const char *name, gpu_resource *from, gpu_resource *depth)
{
    const scene_view unused = {0};
    drawing d = {0};
    shader_call call = CALL(f,
                            DRAW(copy_depths, cover_viewport, take_depth, .pulls_vertices = true,
                                 .replaces_depth = true),
                            unused);
    use_depth(f, &d, depth, 0, USE_DEPTH_UPDATE);
    bind_image(f, &call, 0, from, USE_FRAGMENT_SAMPLE);
    add_fullscreen(f, name, &d, call, (VkRect2D){.extent = d.size});
}
