// Culls instances: first their groups, then the members of those that cannot be settled whole.
#include "cull/cull.h"

enum { HZB_BINDING = 0 };

static cull_args use_culling(frame *f, const cull_job *job, use_kind opened, use_kind deferred)
{
    return (cull_args){
        .context = use_job(f, job),
        .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_UPDATE),
        .opened = use_work(f, WORK_OPENED, opened),
        .deferred = use_work(f, WORK_DEFERRED, deferred),
        .jobs = job->count,
        .most_groups = worlds_most_groups(f->scene),
        .fills_bins = job->fills_bins,
    };
}

static shader_call with_hzb(frame *f, const cull_job *job, uint32_t phase, shader_call call)
{
    if (job->has_history || phase == PHASE_POST)
        bind_image(f, &call, HZB_BINDING, job->hzb, USE_COMPUTE_SAMPLE);
    return call;
}

// `args` serves the kernel that fills bins, and is a part of those of the one that lists runs.
static shader_call call_members(frame *f, const cull_job *job, uint32_t phase, cull_args args,
                                gpu_pipeline_desc into_bins)
{
    if (has_hierarchies(f->scene))
        args.walks =
            use_work(f, WORK_WALKS, phase == PHASE_MAIN ? USE_COMPUTE_WRITE : USE_COMPUTE_UPDATE);
    if (job->fills_bins)
        args.bits =
            use_work(f, WORK_BITS, USE_COMPUTE_UPDATE) + workspace_bits_offset(&f->work, phase);
    if (!job->record.lists_runs)
        return with_hzb(f, job, phase, CALL(f, culling(f, job, into_bins), args));
    list_members_args listing = {
        .cull = args,
        .runs = use_work(f, WORK_RUNS, USE_COMPUTE_WRITE),
        .split =
            use_work(f, WORK_SPLIT, phase == PHASE_MAIN ? USE_COMPUTE_WRITE : USE_COMPUTE_UPDATE),
    };
    gpu_pipeline_desc into_runs = {.code = &shader_list_members, .compute = into_bins.compute};
    return with_hzb(f, job, phase, CALL(f, culling(f, job, into_runs), listing));
}

void add_main_cull(frame *f, const cull_job *job)
{
    cull_args args = use_culling(f, job, USE_COMPUTE_WRITE, USE_COMPUTE_WRITE);
    gpu_pipeline_desc kernel = culling(f, job,
                                       job->has_history ? KERNEL(main_cull, main_groups)
                                                        : KERNEL(main_cull, frustum_groups));
    add_dispatch(f, "main_cull.groups", with_hzb(f, job, PHASE_MAIN, CALL(f, kernel, args)),
                 divide_up((uint64_t)args.jobs * args.most_groups, WIDE_GROUP));

    args = use_culling(f, job, USE_COMPUTE_UPDATE, USE_COMPUTE_UPDATE);
    args.blended = use_work(f, WORK_BLENDED, USE_COMPUTE_WRITE);
    args.saved = use_saved_transforms(f);
    kernel =
        job->has_history ? KERNEL(main_cull, main_members) : KERNEL(main_cull, frustum_members);
    add_list_dispatch(f, "main_cull.members", call_members(f, job, PHASE_MAIN, args, kernel),
                      opened_list_offset(PHASE_MAIN));
}

void add_post_cull(frame *f, const cull_job *job)
{
    cull_args args = use_culling(f, job, USE_COMPUTE_WRITE, USE_COMPUTE_READ);
    gpu_pipeline_desc kernel = culling(f, job, KERNEL(post_cull, post_groups));
    add_list_dispatch(f, "post_cull.groups", with_hzb(f, job, PHASE_POST, CALL(f, kernel, args)),
                      offsetof(cull_counters, deferred));

    args = use_culling(f, job, USE_COMPUTE_UPDATE, USE_COMPUTE_READ);
    args.blended = use_work(f, WORK_BLENDED, USE_COMPUTE_UPDATE);
    add_list_dispatch(f, "post_cull.members",
                      call_members(f, job, PHASE_POST, args, KERNEL(post_cull, post_members)),
                      opened_list_offset(PHASE_POST));
}

static bins_args use_ranking(frame *f, const cull_job *job, uint32_t phase, use_kind ranks)
{
    return (bins_args){
        .context = use_job(f, job),
        .bits = use_work(f, WORK_BITS, USE_COMPUTE_READ),
        .ranks = use_work(f, WORK_RANKS, ranks),
        .phase = phase,
    };
}

static bins_args use_filling(frame *f, const cull_job *job, uint32_t phase)
{
    bins_args args = use_ranking(f, job, phase, USE_COMPUTE_READ);
    args.counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_UPDATE);
    args.ids = use_work(f, WORK_IDS, USE_COMPUTE_WRITE);
    args.commands = use_work(f, WORK_COMMANDS, USE_COMPUTE_WRITE);
    return args;
}

void add_bins(frame *f, const cull_job *job, uint32_t phase)
{
    const char *name = phase == PHASE_MAIN ? "main_bins" : "post_bins";
    bins_args args = use_ranking(f, job, phase, USE_COMPUTE_WRITE);
    add_dispatch(f, name, CALL(f, KERNEL(bins, rank_blocks), args), f->work.bins.chunk_count);

    args = use_ranking(f, job, phase, USE_COMPUTE_UPDATE);
    add_dispatch(f, name, CALL(f, KERNEL(bins, rank_chunks), args), 1);

    args = use_filling(f, job, phase);
    args.opened = use_work(f, WORK_OPENED, USE_COMPUTE_READ);
    add_list_dispatch(f, name, CALL(f, KERNEL(bins, fill_bins), args), opened_list_offset(phase));
    if (phase == PHASE_MAIN || !(culls_clusters(job) || requeues_hierarchies(f, job)))
        return;

    args = use_filling(f, job, phase);
    args.returning = use_work(f, WORK_RETURNING, USE_COMPUTE_READ);
    add_list_dispatch(f, name, CALL(f, KERNEL(bins, fill_bins_again), args),
                      offsetof(cull_counters, returning));
}
