// Makes runs of the compute rasterizer's larger instances, and culls their clusters.
#include "cull/cull.h"

enum { HZB_BINDING = 0 };

void add_split(frame *f, const cull_job *job, uint32_t phase)
{
    if (!splits_instances(f, job))
        return;
    bool is_main = phase == PHASE_MAIN;
    split_args args = {
        .context = use_job(f, job),
        .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_UPDATE),
        .runs = use_work(f, WORK_RUNS, USE_COMPUTE_UPDATE),
        .split = use_work(f, WORK_SPLIT, USE_COMPUTE_READ),
        .phase = phase,
    };
    if (has_post(job))
        args.deferred =
            use_work(f, WORK_DEFERRED_UNITS, is_main ? USE_COMPUTE_UPDATE : USE_COMPUTE_READ);
    if (job->explanations) {
        args.explanations = graph_use_all(&f->graph, job->explanations, USE_COMPUTE_UPDATE);
        args.explanation_count = (uint32_t)(job->explanations->bytes / sizeof(explanation));
    }
    bool has_hzb = job->has_history || !is_main;
    gpu_pipeline_desc kernel =
        has_hzb ? KERNEL(split, split_instances) : KERNEL(split, split_instances_without_hzb);
    shader_call call = CALL(f, culling(f, job, kernel), args);
    if (has_hzb)
        bind_image(f, &call, HZB_BINDING, job->hzb, USE_COMPUTE_SAMPLE);
    add_list_dispatch(f, is_main ? "main_clusters" : "post_clusters", call,
                      SPAN_DISPATCH(split, 0));
}
