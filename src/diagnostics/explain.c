// Writes down what culling did with the watched instances.
#include "diagnostics/diagnostics.h"

#include "cull/cull.h"
#include "frame/copy.h"
#include "scene/side_tables.h"

#include "shared/diagnostics.h"

#include <stdlib.h>

// Culling counts these three as one.
static culet_fate fate_if_outside(const scene *s, const cull_job *job, uint32_t slot)
{
    if (!side_tables_show(s, slot, &job->record.options))
        return CULET_FATE_HIDDEN;
    bool is_placed = pipeline_of(scene_instance(s, slot)->mesh_and_pipeline) != PIPELINE_NONE;
    return is_placed && cpu_cull_cuts_away(s, job, slot) ? CULET_FATE_CLIPPED
                                                         : CULET_FATE_OUTSIDE_FRUSTUM;
}

static explanation blank_explanation(const scene *s, const cull_job *job, culet_instance instance)
{
    uint32_t pipeline = pipeline_of(scene_instance(s, instance.slot)->mesh_and_pipeline);
    bool is_drawn = !culls_on_gpu(job->mode) && cpu_cull_draws(s, job, instance.slot);
    return (explanation){
        .slot = instance.slot,
        .generation = instance.generation,
        .lane_row = groups_lane_row(s, instance.slot),
        .id = scene_detail(s, instance.slot)->id,
        .is_blended = pipeline >= BIN_PIPELINES && pipeline != PIPELINE_NONE,
        .fate_if_outside = fate_if_outside(s, job, instance.slot),
        .fate = is_drawn ? FATE_MAIN_VISIBLE : FATE_OUTSIDE_FRUSTUM,
    };
}

static int by_slot(const void *a, const void *b)
{
    uint32_t x = ((const explanation *)a)->slot;
    uint32_t y = ((const explanation *)b)->slot;
    return (x > y) - (x < y);
}

static explain_args use_explaining(frame *f, const cull_job *job, gpu_resource *explanations)
{
    return (explain_args){
        .context = use_job(f, job),
        .explanations = graph_use_all(&f->graph, explanations, USE_COMPUTE_UPDATE),
        .count = (uint32_t)(explanations->bytes / sizeof(explanation)),
    };
}

static void use_bins(frame *f, const cull_job *job, explain_args *args)
{
    if (!culls_on_gpu(job->mode))
        return;
    args->bits = use_work(f, WORK_BITS, USE_COMPUTE_READ);
    args->phases = job->has_history ? PHASE_COUNT : 1;
}

// `hzb` may be NULL.
static void add_kernel(frame *f, gpu_pipeline_desc kernel, explain_args args, gpu_resource *hzb)
{
    shader_call call = CALL(f, kernel, args);
    if (hzb)
        bind_image(f, &call, 0, hzb, USE_COMPUTE_SAMPLE);
    add_dispatch(f, "explain", call, divide_up(args.count, GROUP_SIZE));
}

culet_result add_explain_previous(frame *f, const cull_job *job, const culet_instance *instances,
                                  size_t count, gpu_resource **explanations)
{
    gpu_staged staged;
    TRY(batch_stage(f->batch, count * sizeof(explanation), &staged));
    size_t live = 0;
    for (size_t i = 0; i < count; i++)
        if (SLOTS_HOLD(&f->scene->instances.slots, instances[i]))
            ((explanation *)staged.data)[live++] = blank_explanation(f->scene, job, instances[i]);
    if (live == 0)
        return CULET_OK;

    qsort(staged.data, live, sizeof(explanation), by_slot); // for split.slang to search
    gpu_resource *buffer;
    size_t bytes = live * sizeof(explanation);
    TRY(gpu_create_buffer(f->gpu, "explanations", MEMORY_DEVICE, bytes, &buffer));
    *explanations = buffer;
    gpu_retire(f->gpu, &buffer);
    TRY(add_copy(f, "explain", staged.buffer, *explanations,
                 (VkBufferCopy){staged.offset, 0, bytes}));
    if (!job->has_history)
        return CULET_OK;

    explain_args args = use_explaining(f, job, *explanations);
    args.saved = use_saved_transforms(f);
    add_kernel(f, KERNEL(explain, explain_previous), args, job->hzb);
    return CULET_OK;
}

void add_explain_current(frame *f, const cull_job *job, gpu_resource *explanations)
{
    if (job->hzb)
        add_kernel(f, KERNEL(explain, explain_current), use_explaining(f, job, explanations),
                   job->hzb);
    explain_args args = use_explaining(f, job, explanations);
    use_bins(f, job, &args);
    args.counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_READ);
    add_kernel(f, KERNEL(explain, explain_fate), args, NULL);
    if (!culls_clusters(job))
        return;
    explain_clusters_args further = {
        .context = use_job(f, job),
        .explanations = graph_use_all(&f->graph, explanations, USE_COMPUTE_UPDATE),
        .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_READ),
        .bits = use_work(f, WORK_BITS, USE_COMPUTE_READ),
        .ranks = use_work(f, WORK_RANKS, USE_COMPUTE_READ),
        .commands = use_work(f, WORK_COMMANDS, USE_COMPUTE_READ),
        .passed = use_work(f, WORK_PASSED_ITEMS, USE_COMPUTE_READ),
        .count = args.count,
        .phases = args.phases,
    };
    add_dispatch(f, "explain", CALL(f, KERNEL(explain_clusters, explain_clusters), further),
                 divide_up(args.count, GROUP_SIZE));
}

void add_record_fates(frame *f, const cull_job *job, gpu_resource *fates)
{
    add_fill(f, "explain", fates, 0, VK_WHOLE_SIZE, FATE_OUTSIDE_FRUSTUM);
    explain_args args = {
        .context = use_job(f, job),
        .fates = graph_use_all(&f->graph, fates, USE_COMPUTE_WRITE),
        .count = f->scene->groups.count * GROUP_SIZE,
        .culls_nothing = job->mode == CULET_MODE_NONE,
    };
    use_bins(f, job, &args);
    add_kernel(f, KERNEL(explain, record_fates), args, NULL);
    if (f->scene->bins.blended > 0)
        add_kernel(f, KERNEL(explain, mark_blended),
                   (explain_args){
                       .fates = graph_use_all(&f->graph, fates, USE_COMPUTE_WRITE),
                       .context = use_job(f, job),
                       .blended = use_work(f, WORK_BLENDED, USE_COMPUTE_READ),
                       .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_READ),
                       .count = f->scene->bins.blended,
                   },
                   NULL);
}
