// MainRaster and PostRaster: depth and the visibility buffer. All modes use the one pipeline.
#include "passes/passes.h"

#include "passes/drawing.h"

typedef struct raster_job {
    drawing drawing;
    draw_list lists[BIN_PIPELINES];
    const direct_draw_array *direct_draws;
    size_t first_direct_draw, direct_draw_count;
} raster_job;

static void set_pipeline(gpu_batch *batch, uint32_t pipeline)
{
    static const VkCullModeFlags culled[SIDES_COUNT] = {
        [SIDES_FRONT] = VK_CULL_MODE_BACK_BIT,
        [SIDES_MIRRORED] = VK_CULL_MODE_FRONT_BIT,
        [SIDES_BOTH] = VK_CULL_MODE_NONE,
    };
    batch->gpu->vk.CmdSetCullMode(batch->commands, culled[pipeline % SIDES_COUNT]);
}

static culet_result record_raster(gpu_batch *batch, const void *args)
{
    const raster_job *job = args;
    const vulkan_functions *vk = &batch->gpu->vk;
    TRY(begin_drawing(batch, &job->drawing));
    size_t next = job->first_direct_draw;
    size_t end = next + job->direct_draw_count;
    for (uint32_t pipeline = 0; pipeline < BIN_PIPELINES; pipeline++) {
        set_pipeline(batch, pipeline);
        record_draw_list(batch, &job->lists[pipeline]);
        for (; next < end; next++) {
            const draw_command *draw = &job->direct_draws->items[next];
            if (pipeline_of(bin_of_draw(draw->key)) != pipeline)
                break;
            vk->CmdDrawIndexed(batch->commands, draw->index_count, draw->instance_count,
                               draw->first_index, (int32_t)draw->vertex_offset,
                               draw->first_instance);
        }
    }
    vk->CmdEndRendering(batch->commands);
    return CULET_OK;
}

void add_raster(frame *f, view_frame *v, uint32_t phase)
{
    const view_targets *targets = &v->view->targets;
    bool is_main = phase == PHASE_MAIN;
    bool is_indirect = culls_on_gpu(v->next.settings.mode);
    gpu_resource *visibility = is_main ? targets->visibility : targets->post_visibility;
    bool loads = !is_main && visibility->states[0].has_contents; // merging has left it empty
    raster_job job = {
        .drawing = use_drawing(f, v, visibility, loads ? USE_COLOR_UPDATE : USE_COLOR_WRITE,
                               is_main ? USE_DEPTH_WRITE : USE_DEPTH_UPDATE),
        .direct_draws = &f->direct_draws,
        .first_direct_draw = v->first_direct_draw,
        .direct_draw_count = v->direct_draw_count,
    };
    if (is_main) // it is read only where there is depth, so it needs no clearing
        job.drawing.color.loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
    v->draw_calls += (uint32_t)v->direct_draw_count;
    for (uint32_t pipeline = 0; is_indirect && pipeline < BIN_PIPELINES; pipeline++) {
        size_t count = (size_t)phase * BIN_PIPELINES + pipeline;
        job.lists[pipeline] = use_draw_list(
            f, v, WORK_COMMANDS, phase * f->work.command_count + f->work.first_command[pipeline],
            f->scene->bins.draw_room[pipeline],
            offsetof(view_tally, draws) + count * sizeof(uint32_t));
    }
    raster_args args = {
        .source = use_draw_source(f, WORK_IDS, WORK_COMMANDS, is_indirect),
        .instances = use_table(f, TABLE_INSTANCES, USE_VERTEX_READ),
        .meshes = use_table(f, TABLE_MESHES, USE_VERTEX_READ),
        .camera = v->next.projection,
    };
    bool is_software = f->gpu->info.kind == CULET_DEVICE_SOFTWARE;
    job.drawing.call = CALL(f, is_software ? PROGRAM_LIMITED_RASTER : PROGRAM_RASTER, args);
    graph_add_pass(&f->graph, is_main ? "main_raster" : "post_raster", record_raster, &job,
                   sizeof job);
}
