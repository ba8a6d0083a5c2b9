// MainRaster and PostRaster: depth and the visibility buffer, or a shadow map. An instance is drawn
// by the same pipeline in every mode.
#include "passes/passes.h"

#include "passes/drawing.h"

typedef struct raster_job {
    drawing drawing;
    shader_call calls[BIN_PIPELINES]; // with no pipeline where there is nothing to draw
    draw_list lists[BIN_PIPELINES];
    bool culls_faces;
    const direct_draw_array *direct_draws;
    size_t first_direct_draw, direct_draw_count;
} raster_job;

static culet_result record_raster(gpu_batch *batch, const void *args)
{
    const raster_job *job = args;
    const vulkan_functions *vk = &batch->gpu->vk;
    begin_drawing(batch, &job->drawing);
    size_t next = job->first_direct_draw;
    size_t end = next + job->direct_draw_count;
    for (uint32_t pipeline = 0; pipeline < BIN_PIPELINES; pipeline++) {
        if (!job->calls[pipeline].pipeline)
            continue;
        TRY(record_call(batch, VK_PIPELINE_BIND_POINT_GRAPHICS, &job->calls[pipeline]));
        vk->CmdSetCullMode(batch->commands,
                           job->culls_faces ? culled_faces(pipeline) : VK_CULL_MODE_NONE);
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

static program plain_program(const frame *f, const view_frame *v, uint32_t pipeline)
{
    if (is_lines_or_points(pipeline))
        return pipeline == PIPELINE_LINES ? PROGRAM_LINES : PROGRAM_POINTS;
    if (v->is_shadow_map)
        return PROGRAM_CASTER;
    return f->gpu->info.kind == CULET_DEVICE_SOFTWARE ? PROGRAM_LIMITED_RASTER : PROGRAM_RASTER;
}

static shader_call call_for(frame *f, const view_frame *v, uint32_t pipeline, draw_source source)
{
    if (is_masked(pipeline)) {
        surface_draw_args args = {source, use_surface_tables(f, USE_VERTEX_READ)};
        return CALL(f, v->is_shadow_map ? PROGRAM_MASKED_CASTER : PROGRAM_MASKED, args);
    }
    raster_args args = {
        .source = source,
        .instances = use_table(f, TABLE_INSTANCES, USE_VERTEX_READ),
        .meshes = use_table(f, TABLE_MESHES, USE_VERTEX_READ),
        .camera = v->next.projection,
    };
    return CALL(f, plain_program(f, v, pipeline), args);
}

static drawing use_targets(frame *f, const view_frame *v, uint32_t phase)
{
    const view_targets *targets = &v->view->targets;
    drawing d = use_geometry(f, v);
    if (v->is_shadow_map) {
        use_depth(f, &d, targets->shadows, v->shadow_layer, USE_DEPTH_WRITE);
        d.area = v->shadow_area;
    } else if (phase == PHASE_MAIN) {
        use_depth(f, &d, targets->depth, 0, USE_DEPTH_WRITE);
        use_color(f, &d, targets->visibility, USE_COLOR_WRITE);
        d.color.loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE; // it is read only where there is depth
    } else {
        bool is_empty = targets->post_visibility->states[0].has_contents; // as merging leaves it
        use_depth(f, &d, targets->depth, 0, USE_DEPTH_UPDATE);
        use_color(f, &d, targets->post_visibility, is_empty ? USE_COLOR_UPDATE : USE_COLOR_WRITE);
    }
    return d;
}

void add_raster(frame *f, view_frame *v, uint32_t phase)
{
    if (v->view->drawer.draw) {
        add_host_raster(f, v, phase);
        return;
    }
    bool is_indirect = culls_on_gpu(v->next.settings.mode);
    raster_job job = {
        .drawing = use_targets(f, v, phase),
        .culls_faces = !v->is_shadow_map, // a single-sided wall keeps the sun out from either side
        .direct_draws = &f->direct_draws,
        .first_direct_draw = v->first_direct_draw,
        .direct_draw_count = v->direct_draw_count,
    };
    v->draw_calls += (uint32_t)v->direct_draw_count;
    draw_source source = use_draw_source(f, WORK_IDS, WORK_COMMANDS, is_indirect);
    uint32_t pipelines = v->is_shadow_map ? PIPELINE_LINES : BIN_PIPELINES;
    for (uint32_t pipeline = 0; v->subset != 0 && pipeline < pipelines; pipeline++) {
        if (f->scene->bins.draw_room[pipeline] == 0)
            continue;
        job.calls[pipeline] = call_for(f, v, pipeline, source);
        if (is_indirect)
            job.lists[pipeline] = use_bin_draws(f, v, phase, pipeline);
    }
    graph_add_pass(&f->graph, phase == PHASE_MAIN ? "main_raster" : "post_raster", record_raster,
                   &job, sizeof job);
}
