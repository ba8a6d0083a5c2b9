// Culls inside hierarchies.
#include "cull/cull.h"

enum { HZB_BINDING = 0 };

static const char *name_of(uint32_t phase)
{
    return phase == PHASE_MAIN ? "main_pages" : "post_pages";
}

static page_args use_pages(frame *f, const cull_job *job, uint32_t phase, use_kind pages)
{
    page_args args = {
        .context = use_job(f, job),
        .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_UPDATE),
        .pages = use_work(f, WORK_OPEN_PAGES, pages),
        .phase = phase,
        .asks = job->page_requests != NULL,
    };
    // llvmpipe follows the addresses of idle threads.
    args.asked = args.requests = args.bits = args.returning =
        f->work.buffers[WORK_ASKED_PAGES]->address;
    if (args.asks) {
        use_work(f, WORK_ASKED_PAGES, USE_COMPUTE_UPDATE);
        args.requests =
            graph_use_all(&f->graph, job->page_requests, USE_COMPUTE_UPDATE) + sizeof(page_request);
    }
    return args;
}

static void add_walks(frame *f, const cull_job *job, uint32_t phase)
{
    bool is_main = phase == PHASE_MAIN;
    page_args args = use_pages(f, job, phase, is_main ? USE_COMPUTE_WRITE : USE_COMPUTE_UPDATE);
    args.walks = use_work(f, WORK_WALKS, USE_COMPUTE_READ);
    args.requeues = is_main && requeues_hierarchies(f, job);
    if (args.requeues) {
        args.bits = use_work(f, WORK_BITS, USE_COMPUTE_UPDATE);
        args.returning = use_work(f, WORK_RETURNING,
                                  culls_clusters(job) ? USE_COMPUTE_UPDATE : USE_COMPUTE_WRITE);
    }
    add_list_dispatch(f, name_of(phase),
                      CALL(f, culling(f, job, KERNEL(walk_pages, walk_pages)), args),
                      offsetof(cull_counters, walks));
}

static void add_clusters(frame *f, const cull_job *job, uint32_t phase)
{
    page_args args = use_pages(f, job, phase, USE_COMPUTE_UPDATE);
    bool has_hzb = job->has_history || phase == PHASE_POST;
    gpu_pipeline_desc kernel = has_hzb ? KERNEL(page_lists, cull_page_clusters)
                                       : KERNEL(page_lists, cull_page_clusters_without_hzb);
    if (job->record.lists_runs) {
        kernel.code = &shader_page_runs;
        args.runs = use_work(f, WORK_RUNS, USE_COMPUTE_UPDATE);
    } else {
        args.listed = use_work(f, WORK_LISTED_CLUSTERS, USE_COMPUTE_WRITE);
    }
    shader_call call = CALL(f, culling(f, job, kernel), args);
    if (has_hzb)
        bind_image(f, &call, HZB_BINDING, job->hzb, USE_COMPUTE_SAMPLE);
    add_list_dispatch(f, name_of(phase), call, offsetof(cull_counters, open_pages));
}

static sort_clusters_args use_sorted(frame *f, const cull_job *job, uint32_t phase,
                                     work_buffer from, use_kind counters)
{
    return (sort_clusters_args){.context = use_job(f, job),
                                .counters = use_work(f, WORK_COUNTERS, counters),
                                .from = use_work(f, from, USE_COMPUTE_READ),
                                .phase = phase};
}

// An even number of passes leaves the list where it was.
static void add_sort(frame *f, const cull_job *job, uint32_t phase)
{
    static const work_buffer lists[] = {WORK_LISTED_CLUSTERS, WORK_SPARE_CLUSTERS};
    for (uint32_t run = 1, pass = 0; run < f->work.listed_room || pass % 2;
         run *= MERGED_RUNS, pass++) {
        sort_clusters_args args = use_sorted(f, job, phase, lists[pass % 2], USE_COMPUTE_READ);
        args.to = use_work(f, lists[1 - pass % 2], USE_COMPUTE_WRITE);
        args.run = run;
        add_list_dispatch(f, name_of(phase), CALL(f, KERNEL(sort_clusters, merge_runs), args),
                          page_counters_offset(phase) + offsetof(page_counters, listed));
    }
    sort_clusters_args args = use_sorted(f, job, phase, WORK_LISTED_CLUSTERS, USE_COMPUTE_UPDATE);
    args.commands = use_work(f, WORK_COMMANDS, USE_COMPUTE_UPDATE);
    add_dispatch(f, name_of(phase), CALL(f, KERNEL(sort_clusters, choose_draws), args),
                 PAGED_LISTS);
}

void add_page_cull(frame *f, const cull_job *job, uint32_t phase)
{
    if (!walks_pages(f, job))
        return;
    add_walks(f, job, phase);
    add_clusters(f, job, phase);
    if (!job->record.lists_runs)
        add_sort(f, job, phase);
}
