// The compute rasterizer: from runs to keys or shadow maps, and from keys to depth and visibility.
#include "raster/raster.h"

enum { WHOLE_WORK_GROUPS = 4096 }; // most frames find nothing to do, and few find that out sooner
enum { TILES_A_WORK_GROUP = 4 };

static bool is_plain(const frame *f, const cull_job *job)
{
    const bin_set *bins = &f->scene->bins;
    return !f->clips && !has_masks(bins) && (job->record.is_shadow_map || !has_solid_lines(bins));
}

#define VARIANT(f, job, entry)                                                                     \
    (is_plain(f, job) ? KERNEL(compute_raster, entry##_plain)                                      \
                      : specialized(f, KERNEL(compute_raster, entry##_any)))

// What is absent is never read or written, but llvmpipe follows the addresses of idle threads.
static VkDeviceAddress use_key_buffer(frame *f, work_buffer which, use_kind kind)
{
    return use_work(f, workspace_has_keys(&f->work, f->scene, which) ? which : WORK_FACE_KEYS,
                    kind);
}

static key_buffers use_keys(frame *f, use_kind kind)
{
    return (key_buffers){
        use_key_buffer(f, WORK_FACE_KEYS, kind), use_key_buffer(f, WORK_FACE_HINTS, kind),
        use_key_buffer(f, WORK_LINE_KEYS, kind), use_key_buffer(f, WORK_LINE_HINTS, kind)};
}

static draw_args use_drawing(frame *f, const rasterizer *self, const cull_job *job, uint32_t phase,
                             use_kind large)
{
    draw_args args = {
        .context = use_job(f, job),
        .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_UPDATE),
        .large = use_work(f, WORK_LARGE, large),
        .strokes = use_work(f, WORK_STROKES, large),
        .width = (uint32_t)job->record.camera.size.x,
        .height = (uint32_t)job->record.camera.size.y,
        .phase = phase,
        .draws_shadows = job->record.is_shadow_map,
        .is_two_sided = job->record.options.is_two_sided,
    };
    if (args.draws_shadows)
        args.keys.faces = graph_use_all(&f->graph, self->depth, USE_COMPUTE_UPDATE);
    else
        args.keys = use_keys(f, USE_COMPUTE_UPDATE);
    return args;
}

static uint32_t draw_phase(frame *f, const rasterizer *self, const cull_job *job, uint32_t phase)
{
    if (job->record.subset == 0)
        return 0;
    const char *name = phase == PHASE_MAIN ? "main_raster" : "post_raster";
    draw_args args = use_drawing(f, self, job, phase, USE_COMPUTE_WRITE);
    args.runs = use_work(f, WORK_RUNS, USE_COMPUTE_READ);
    args.finds_cut = !culls_on_gpu(job->mode);
    add_list_dispatch(f, name, CALL(f, VARIANT(f, job, draw_runs), args),
                      SPAN_DISPATCH(runs, phase));

    if (f->work.may_overflow && culls_on_gpu(job->mode)) {
        args = use_drawing(f, self, job, phase, USE_COMPUTE_UPDATE);
        args.split = use_work(f, WORK_SPLIT, USE_COMPUTE_READ);
        args.opened = use_work(f, WORK_OPENED, USE_COMPUTE_READ);
        if (has_hierarchies(f->scene))
            args.walks = use_work(f, WORK_WALKS, USE_COMPUTE_READ);
        args.finds_cut = true;
        add_dispatch(f, name, CALL(f, VARIANT(f, job, draw_whole), args), WHOLE_WORK_GROUPS);
    }

    args = use_drawing(f, self, job, phase, USE_COMPUTE_READ);
    add_list_dispatch(f, phase == PHASE_MAIN ? "main_raster.large" : "post_raster.large",
                      CALL(f, VARIANT(f, job, fill_large), args), SPAN_DISPATCH(large, phase));
    return 1;
}

static uint32_t draw_maps(frame *f, const rasterizer *self, const cull_job *job, uint32_t phase)
{
    clear_maps_args args = {
        .jobs = use_job(f, job).job,
        .texels = graph_use_all(&f->graph, self->depth, USE_COMPUTE_WRITE),
        .size = (uint32_t)job->record.camera.size.x,
        .count = job->count,
    };
    uint32_t across = args.size / MAP_SQUARE;
    add_dispatch(f, "clear_maps", CALL(f, KERNEL(clear_maps, clear_maps), args),
                 across * across * job->count);
    return draw_phase(f, self, job, phase);
}

static gpu_pipeline_desc identify_kernel(const frame *f, const cull_job *job)
{
    bool are_cut = f->scene->meshes.most_primitives > 1U << f->work.compute.primitive_bits;
    if (has_solid_lines(&f->scene->bins) || (are_cut && !is_plain(f, job)))
        return specialized(f, KERNEL(identify, identify_any));
    return are_cut ? KERNEL(identify, identify_plain) : KERNEL(identify, identify_whole_keys);
}

static void identify(frame *f, const rasterizer *self, const cull_job *job)
{
    enum { VISIBILITY_BINDING = 4, DEPTH_BINDING = 5 };
    const view_targets *targets = self->targets;
    identify_args args = {
        .context = use_job(f, job),
        .keys = use_keys(f, USE_COMPUTE_READ),
        .grid = targets->grid,
        .has_lines = has_solid_lines(&f->scene->bins),
        .marks_post = job->fills_bins && job->has_history,
    };
    if (args.marks_post)
        args.post_bits =
            use_work(f, WORK_BITS, USE_COMPUTE_READ) + workspace_bits_offset(&f->work, PHASE_POST);
    shader_call call = CALL(f, identify_kernel(f, job), args);
    bind_image(f, &call, VISIBILITY_BINDING, targets->visibility[PHASE_MAIN], USE_COMPUTE_WRITE);
    bind_image(f, &call, DEPTH_BINDING, depth_of(targets), USE_COMPUTE_WRITE);
    add_dispatch(f, "identify", call, grid_tiles(targets->grid) / TILES_A_WORK_GROUP);
}

rasterizer compute_rasterizer(const view_targets *targets)
{
    return (rasterizer){
        .draw = draw_phase, .add_hzb = add_hzb_of_keys, .merge = identify, .targets = targets};
}

rasterizer compute_shadow_rasterizer(gpu_resource *maps)
{
    return (rasterizer){.draw = draw_maps, .depth = maps};
}
