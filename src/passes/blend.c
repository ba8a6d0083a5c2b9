// Blended surfaces, over the shaded picture and behind nothing that is nearer.
#include "passes/passes.h"

#include "passes/drawing.h"

typedef struct blend_job {
    drawing drawing;
    shader_call call;
    draw_list list;
} blend_job;

static culet_result record_blend(gpu_batch *batch, const void *args)
{
    const blend_job *job = args;
    begin_drawing(batch, &job->drawing);
    TRY(record_call(batch, VK_PIPELINE_BIND_POINT_GRAPHICS, &job->call));
    batch->gpu->vk.CmdSetCullMode(batch->commands, VK_CULL_MODE_NONE);
    record_draw_list(batch, &job->list);
    batch->gpu->vk.CmdEndRendering(batch->commands);
    return CULET_OK;
}

void add_blend(frame *f, view_frame *v)
{
    blend_job job = {
        .drawing = use_geometry(f, v),
        .list = use_blended_draws(f, v),
    };
    use_color(f, &job.drawing, shaded_target(v), USE_COLOR_UPDATE);
    use_depth(f, &job.drawing, v->view->targets.depth, 0, USE_DEPTH_TEST);
    use_shadows(f, v, USE_FRAGMENT_SAMPLE);
    use_work(f, WORK_VIEW, USE_VERTEX_READ);
    use_table(f, TABLE_INSTANCES, USE_VERTEX_READ);
    use_table(f, TABLE_MESHES, USE_VERTEX_READ);
    surface_draw_args args = {
        .source = use_draw_source(f, WORK_BLEND_IDS, WORK_BLEND_COMMANDS, true),
        .tables = use_surface_tables(f, USE_FRAGMENT_READ),
    };
    job.call = CALL(f, PROGRAM_BLEND, args);
    graph_add_pass(&f->graph, "blend", record_blend, &job, sizeof job);
}
