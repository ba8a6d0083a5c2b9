// From the instances that culling has listed as blended to what draws them.
#include "cull/cull.h"

#include "shared/blending.h"

#define NAME "blend_order"

// A merge sort, far to near. Returns which buffer the sorted keys are in.
static work_buffer add_sort(frame *f, const cull_job *job)
{
    uint32_t room = f->scene->bins.blended;
    work_buffer sorted = WORK_BLEND_KEYS;
    work_buffer spare = WORK_BLEND_SPARE_KEYS;
    blend_order_args args = {
        .context = use_job(f, job),
        .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_READ),
        .blended = use_work(f, WORK_BLENDED, USE_COMPUTE_READ),
        .to = use_work(f, sorted, USE_COMPUTE_WRITE),
    };
    uint32_t work_groups = divide_up(room, WIDE_GROUP);
    add_dispatch(f, NAME, CALL(f, KERNEL(blend_order, sort_tiles), args), work_groups);

    for (uint32_t run = WIDE_GROUP; run < room; run *= 2) {
        args = (blend_order_args){
            .context = use_job(f, job),
            .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_READ),
            .from = use_work(f, sorted, USE_COMPUTE_READ),
            .to = use_work(f, spare, USE_COMPUTE_WRITE),
            .run = run,
        };
        add_dispatch(f, NAME, CALL(f, KERNEL(blend_order, merge_runs), args), work_groups);
        work_buffer merged = spare;
        spare = sorted;
        sorted = merged;
    }
    return sorted;
}

void add_blend_draws(frame *f, const cull_job *job)
{
    if (f->scene->bins.blended == 0)
        return;
    work_buffer sorted = add_sort(f, job);
    blend_order_args args = {
        .context = use_job(f, job),
        .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_UPDATE),
        .from = use_work(f, sorted, USE_COMPUTE_READ),
        .ids = use_work(f, WORK_BLEND_IDS, USE_COMPUTE_WRITE),
        .commands = use_work(f, WORK_BLEND_COMMANDS, USE_COMPUTE_WRITE),
        .lists = blended_list_count(&f->scene->bins),
    };
    add_dispatch(f, NAME, CALL(f, KERNEL(blend_order, write_blended_draws), args),
                 divide_up(f->scene->bins.blended, WIDE_GROUP));
}

void add_blend_bounds(frame *f, const cull_job *job)
{
    if (f->scene->bins.translucent == 0)
        return;
    blend_bounds_args args = {
        .context = use_job(f, job),
        .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_UPDATE),
        .blended = use_work(f, WORK_BLENDED, USE_COMPUTE_READ),
        .items = use_work(f, WORK_BLEND_ITEMS, USE_COMPUTE_WRITE),
        .runs = use_work(f, WORK_BLEND_RUNS, USE_COMPUTE_WRITE),
        .jobs = job->count,
    };
    add_dispatch(f, NAME, CALL(f, KERNEL(blend_bounds, bound_instances), args),
                 divide_up((uint64_t)job->count * f->scene->bins.blended, WIDE_GROUP));

    args = (blend_bounds_args){
        .context = use_job(f, job),
        .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_READ),
        .items = use_work(f, WORK_BLEND_ITEMS, USE_COMPUTE_READ),
        .runs = use_work(f, WORK_BLEND_RUNS, USE_COMPUTE_UPDATE),
    };
    add_list_dispatch(f, NAME, CALL(f, KERNEL(blend_bounds, bound_runs), args),
                      offsetof(cull_counters, blended_runs));
}
