// Blended surfaces, over the shaded light and behind nothing that is nearer.
#include "shade/shade.h"

#include "frame/drawing.h"
#include "gpu/capabilities.h"
#include "shade/lamps.h"

typedef struct blend_pass {
    drawing drawing;
    uint32_t list_count;
    shader_call calls[CULET_POINTS + 1];
    draw_list lists[CULET_POINTS + 1];
} blend_pass;

static culet_result record_blend(gpu_batch *batch, const void *args)
{
    const blend_pass *pass = args;
    begin_drawing(batch, &pass->drawing);
    batch->gpu->vk.CmdSetCullMode(batch->commands, VK_CULL_MODE_NONE);
    for (uint32_t i = 0; i < pass->list_count; i++) {
        TRY(record_call(batch, VK_PIPELINE_BIND_POINT_GRAPHICS, &pass->calls[i]));
        record_draw_list(batch, &pass->lists[i]);
    }
    batch->gpu->vk.CmdEndRendering(batch->commands);
    return CULET_OK;
}

static gpu_pipeline_desc pipeline_for(culet_topology topology, bool is_solid)
{
    gpu_pipeline_desc desc = DRAW(blend, place_blended_vertex, blend_surface,
                                  .color_formats = {LIGHT_FORMAT, SHARE_FORMAT}, .blends = true);
    if (is_solid)
        desc = DRAW(blend, place_blended_vertex, write_solid_surface,
                    .color_formats = {VISIBILITY_FORMAT});
    desc.topology = topology;
    if (topology != CULET_TRIANGLES) {
        desc.fragment = is_solid ? "write_solid_line" : "blend_line";
        desc.tests_itself = !is_solid;
    }
    if (topology == CULET_POINTS)
        desc.vertex = "place_blended_point";
    return desc;
}

// Returns how many draw calls they take.
static uint32_t use_lists(frame *f, blend_pass *pass, shade_args args, bool is_solid)
{
    blend_args pushed = {use_draw_source(f, WORK_BLEND_IDS, WORK_BLEND_COMMANDS, true), args};
    uint32_t draw_calls = 0;
    pass->list_count = blended_list_count(&f->scene->bins);
    for (culet_topology topology = 0; topology < pass->list_count; topology++) {
        pass->calls[topology] =
            CALL(f, (is_solid ? specialized : lit)(f, pipeline_for(topology, is_solid)), pushed);
        pass->lists[topology] = use_blended_draws(f, topology);
        draw_calls += draw_calls_of(&pass->lists[topology]);
    }
    return draw_calls;
}

uint32_t add_blend(frame *f, const view_targets *targets, shade_args args, const job_record *job)
{
    blend_pass pass = {.drawing = drawing_of_meshes(f, job)};
    use_color(f, &pass.drawing, targets->outputs[CULET_LINEAR], USE_COLOR_UPDATE);
    use_color(f, &pass.drawing, targets->unlit_share, USE_COLOR_UPDATE);
    use_depth(f, &pass.drawing, depth_of(targets), 0, USE_DEPTH_TEST);
    uint32_t draw_calls = use_lists(f, &pass, args, false);
    for (culet_topology topology = 0; topology < pass.list_count; topology++) {
        shader_call *call = &pass.calls[topology];
        use_lamps(f, call, targets, USE_FRAGMENT_READ, USE_FRAGMENT_SAMPLE);
        if (topology != CULET_TRIANGLES) {
            bind_image(f, call, VISIBILITY_BINDING, targets->visibility[PHASE_MAIN],
                       USE_FRAGMENT_SAMPLE);
            bind_image(f, call, DEPTH_BINDING, depth_of(targets), USE_FRAGMENT_SAMPLE);
        }
    }
    graph_add_pass(&f->graph, "blend", record_blend, &pass, sizeof pass);
    return draw_calls;
}

uint32_t add_solid_glass(frame *f, const view_targets *targets, shade_args args,
                         const job_record *job)
{
    blend_pass pass = {.drawing = drawing_of_meshes(f, job)};
    use_color(f, &pass.drawing, targets->visibility[PHASE_MAIN], USE_COLOR_UPDATE);
    use_depth(f, &pass.drawing, depth_of(targets), 0, USE_DEPTH_UPDATE);
    uint32_t draw_calls = use_lists(f, &pass, args, true);
    graph_add_pass(&f->graph, "solid_glass", record_blend, &pass, sizeof pass);
    return draw_calls;
}
