// Joins what the two phases have drawn, as if one pass had drawn both, and then the lines and
// points with the faces.
#include "raster/hardware.h"

static void add_merge_post(frame *f, const view_targets *targets, const cull_job *job)
{
    enum { DEPTH_BINDING = 1, HZB_BINDING = 2, VISIBILITY_BINDING = 4 };
    // Most frames find little to merge, and few work groups find that out sooner.
    enum { TILES_A_WORK_GROUP = 8 };
    merge_args args = {use_job(f, job), use_work(f, WORK_COUNTERS, USE_COMPUTE_READ)};
    shader_call call = CALL(f, KERNEL(merge_post, merge_post), args);
    bind_image(f, &call, DEPTH_BINDING, depth_of(targets), USE_COMPUTE_SAMPLE);
    bind_image(f, &call, HZB_BINDING, job->hzb, USE_COMPUTE_SAMPLE);
    for (uint32_t phase = 0; phase < PHASE_COUNT; phase++)
        bind_image(f, &call, VISIBILITY_BINDING + phase, targets->visibility[phase],
                   USE_COMPUTE_UPDATE);
    add_dispatch(f, "merge_post", call, grid_tiles(targets->grid) / TILES_A_WORK_GROUP);
}

// Without a second phase, the first stands in for it.
static void bind_phases(frame *f, shader_call *call, const cull_job *job, uint32_t binding,
                        gpu_resource *const images[PHASE_COUNT], use_kind kind)
{
    bind_image(f, call, binding, images[PHASE_MAIN], kind);
    bind_image(f, call, binding + 1, images[job->has_history ? PHASE_POST : PHASE_MAIN], kind);
}

static void add_merge_lines(frame *f, const view_targets *targets, const cull_job *job)
{
    enum { LINE_DEPTH_BINDING = 0, DEPTH_BINDING = 2, LINE_BINDING = 4, VISIBILITY_BINDING = 6 };
    scene_view args = view_of_job(f, job);
    shader_call call = CALL(f, KERNEL(merge_lines, merge_visibility), args);
    bind_phases(f, &call, job, LINE_DEPTH_BINDING, targets->line_depth, USE_COMPUTE_SAMPLE);
    bind_phases(f, &call, job, LINE_BINDING, targets->line_visibility, USE_COMPUTE_READ);
    bind_image(f, &call, DEPTH_BINDING, depth_of(targets), USE_COMPUTE_SAMPLE);
    bind_image(f, &call, VISIBILITY_BINDING, targets->visibility[PHASE_MAIN], USE_COMPUTE_UPDATE);
    add_dispatch(f, "merge_lines", call, grid_tiles(targets->grid));

    drawing d = {0};
    call = CALL(f, DRAW(merge_lines, cover_viewport, merge_depth, .pulls_vertices = true), args);
    use_depth(f, &d, depth_of(targets), 0, USE_DEPTH_UPDATE);
    bind_phases(f, &call, job, LINE_DEPTH_BINDING, targets->line_depth, USE_FRAGMENT_SAMPLE);
    add_fullscreen(f, "merge_lines", &d, call, (VkRect2D){.extent = d.size});
}

void merge_visibility(frame *f, const rasterizer *self, const cull_job *job)
{
    if (job->has_history)
        add_merge_post(f, self->targets, job);
    if (self->draws_lines)
        add_merge_lines(f, self->targets, job);
}
