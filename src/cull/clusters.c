// Culls inside the meshes that have clusters.
#include "cull/cull.h"

static cluster_args use_clusters(frame *f, const cull_job *job, uint32_t phase)
{
    return (cluster_args){
        .context = use_job(f, job),
        .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_UPDATE),
        .commands = use_work(f, WORK_COMMANDS, USE_COMPUTE_UPDATE),
        .phase = phase,
    };
}

static VkDeviceAddress use_passed(frame *f, const cull_job *job, uint32_t phase, use_kind kind)
{
    return use_work(f, WORK_PASSED_ITEMS, kind) +
           phase * workspace_item_bytes(job->record.cluster_room);
}

static void add_test(frame *f, const cull_job *job, uint32_t phase, const char *name)
{
    bool is_main = phase == PHASE_MAIN;
    cluster_args args = use_clusters(f, job, phase);
    args.ids = use_work(f, WORK_IDS, USE_COMPUTE_READ);
    args.passed = use_passed(f, job, phase, USE_COMPUTE_WRITE);
    args.deferred =
        use_work(f, WORK_DEFERRED_ITEMS, is_main ? USE_COMPUTE_WRITE : USE_COMPUTE_READ);
    args.sums = use_work(f, WORK_ITEM_SUMS, USE_COMPUTE_WRITE);
    args.bits = use_work(f, WORK_BITS, is_main ? USE_COMPUTE_UPDATE : USE_COMPUTE_READ);
    if (is_main)
        args.returning = use_work(f, WORK_RETURNING, USE_COMPUTE_WRITE);
    else
        args.ranks = use_work(f, WORK_RANKS, USE_COMPUTE_READ);
    gpu_pipeline_desc kernel = job->has_history ? KERNEL(clusters, cull_clusters)
                                                : KERNEL(clusters, cull_clusters_without_hzb);
    shader_call call = CALL(f, culling(f, job, kernel), args);
    if (job->has_history)
        bind_image(f, &call, 0, job->hzb, USE_COMPUTE_SAMPLE);
    add_list_dispatch(f, name, call,
                      cluster_counters_offset(phase) + offsetof(cluster_counters, items));
}

void add_cluster_cull(frame *f, const cull_job *job, uint32_t phase)
{
    const char *name = phase == PHASE_MAIN ? "main_clusters" : "post_clusters";
    cluster_args args = use_clusters(f, job, phase);
    add_dispatch(f, name, CALL(f, KERNEL(clusters, plan_clusters), args), 1);

    add_test(f, job, phase, name);

    args = use_clusters(f, job, phase);
    args.sums = use_work(f, WORK_ITEM_SUMS, USE_COMPUTE_UPDATE);
    add_dispatch(f, name, CALL(f, KERNEL(clusters, sum_clusters), args), 1);

    args = use_clusters(f, job, phase);
    args.ids = use_work(f, WORK_IDS, USE_COMPUTE_READ);
    args.passed = use_passed(f, job, phase, USE_COMPUTE_READ);
    args.sums = use_work(f, WORK_ITEM_SUMS, USE_COMPUTE_READ);
    args.kept = use_work(f, WORK_KEPT_CLUSTERS, USE_COMPUTE_WRITE);
    add_list_dispatch(f, name, CALL(f, KERNEL(clusters, keep_clusters), args),
                      cluster_counters_offset(phase) + offsetof(cluster_counters, items));
}

static triangle_args use_triangles(frame *f, const cull_job *job, uint32_t phase,
                                   use_kind survivors)
{
    return (triangle_args){
        .context = use_job(f, job),
        .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_UPDATE),
        .survivors = use_work(f, WORK_SURVIVORS, survivors),
        .kept = use_work(f, WORK_KEPT_CLUSTERS, USE_COMPUTE_READ),
        .phase = phase,
    };
}

void add_triangle_cull(frame *f, const cull_job *job, uint32_t phase)
{
    const char *name = phase == PHASE_MAIN ? "main_triangles" : "post_triangles";
    size_t kept = cluster_counters_offset(phase) + offsetof(cluster_counters, kept);
    triangle_args args = use_triangles(f, job, phase, USE_COMPUTE_WRITE);
    add_list_dispatch(f, name, CALL(f, KERNEL(triangles, cull_triangles), args), kept);

    args = use_triangles(f, job, phase, USE_COMPUTE_READ);
    args.sums = use_work(f, WORK_TRIANGLE_SUMS, USE_COMPUTE_WRITE);
    add_list_dispatch(f, name, CALL(f, KERNEL(triangles, sum_sections), args),
                      cluster_counters_offset(phase) + offsetof(cluster_counters, sections));

    args = use_triangles(f, job, phase, USE_COMPUTE_READ);
    args.sums = use_work(f, WORK_TRIANGLE_SUMS, USE_COMPUTE_UPDATE);
    args.commands = use_work(f, WORK_COMMANDS, USE_COMPUTE_READ);
    args.origins = use_work(f, WORK_ORIGINS, USE_COMPUTE_WRITE);
    add_dispatch(f, name, CALL(f, KERNEL(triangles, choose_draws), args), 1);

    args = use_triangles(f, job, phase, USE_COMPUTE_READ);
    args.sums = use_work(f, WORK_TRIANGLE_SUMS, USE_COMPUTE_READ);
    args.generated = use_work(f, WORK_GENERATED, USE_COMPUTE_WRITE);
    args.origins = use_work(f, WORK_ORIGINS, USE_COMPUTE_WRITE);
    add_list_dispatch(f, name, CALL(f, KERNEL(triangles, write_triangles), args), kept);
}
