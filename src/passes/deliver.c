#include "passes/deliver.h"

#include "passes/drawing.h"

typedef struct deliver_job {
    drawing drawing;
    shader_call call; // with no pipeline, it only clears
    VkRect2D area;
} deliver_job;

static culet_result record_deliver(gpu_batch *batch, const void *args)
{
    const deliver_job *job = args;
    const vulkan_functions *vk = &batch->gpu->vk;
    begin_drawing(batch, &job->drawing);
    if (job->call.pipeline) {
        TRY(record_call(batch, VK_PIPELINE_BIND_POINT_GRAPHICS, &job->call));
        vk->CmdSetScissor(batch->commands, 0, 1, &job->area);
        vk->CmdSetCullMode(batch->commands, VK_CULL_MODE_NONE);
        vk->CmdDraw(batch->commands, 3, 1, 0, 0);
    }
    vk->CmdEndRendering(batch->commands);
    return CULET_OK;
}

// sRGB formats encode what they are given, and floats hold linear light.
static bool wants_linear(VkFormat format)
{
    switch (format) {
    case VK_FORMAT_R8G8B8A8_SRGB:
    case VK_FORMAT_B8G8R8A8_SRGB:
    case VK_FORMAT_A8B8G8R8_SRGB_PACK32:
    case VK_FORMAT_B10G11R11_UFLOAT_PACK32:
    case VK_FORMAT_R16G16B16A16_SFLOAT:
    case VK_FORMAT_R32G32B32A32_SFLOAT:
        return true;
    default:
        return false;
    }
}

static void add_job(frame *f, deliver_job *job, gpu_resource *target, bool keeps)
{
    use_color(f, &job->drawing, target, keeps ? USE_COLOR_UPDATE : USE_COLOR_WRITE);
    job->drawing.color.clearValue = (VkClearValue){.color.float32 = {0, 0, 0, 1}};
    graph_add_pass(&f->graph, "deliver", record_deliver, job, sizeof *job);
}

culet_result add_deliver(frame *f, const view *const *views, size_t count, gpu_resource *target,
                         VkFormat format)
{
    bool keeps = target->states[0].has_contents;
    for (size_t i = 0; i < count; i++) {
        culet_rect area = views[i]->history.settings.viewport;
        gpu_resource *colors = views[i]->targets.color;
        // A window may have shrunk since the view was drawn.
        if (!colors || !colors->states[0].has_contents || area.x >= target->width ||
            area.y >= target->height)
            continue;
        deliver_args args = {{area.x, area.y}, wants_linear(format)};
        TRY(pipelines_deliver_to(f->gpu, &f->programs, format));
        graph_use_all(&f->graph, colors, USE_FRAGMENT_SAMPLE);
        f->images[0] = colors->view;
        deliver_job job = {
            .call = CALL(f, PROGRAM_DELIVER, args),
            .area = {{(int32_t)area.x, (int32_t)area.y},
                     {MIN(area.width, target->width - area.x),
                      MIN(area.height, target->height - area.y)}},
        };
        add_job(f, &job, target, keeps);
        keeps = true;
    }
    if (!keeps)
        add_job(f, &(deliver_job){0}, target, false);
    return CULET_OK;
}
