#include "renderer/paging.h"

#include "cull/page_search.h"
#include "frame/copy.h"
#include "renderer/renderer.h"

bool paging_searches(const scene *s, const view_settings *settings)
{
    return has_streaming(s) && !(settings->interactive && culls_on_gpu(settings->mode));
}

typedef struct search_lists {
    index_array jobs;
    request_list pages;
} search_lists;

static const view_settings *settings_of(const frame_plan *plan, const job_plan *set)
{
    return &plan->views.items[set->view].next.settings;
}

// A panorama's own job draws nothing, and later samples differ from the first only by jitter.
static culet_result search(scene *s, const frame_plan *plan, bool interactive, search_lists *work)
{
    work->jobs.count = work->pages.count = 0;
    TRY(ARRAY_RESERVE(s->ctx, &work->jobs, plan->records.count));
    for (const job_plan *set = plan->jobs.items; set < plan->jobs.items + plan->jobs.count; set++) {
        const view_settings *settings = settings_of(plan, set);
        bool is_searched = settings->interactive == interactive && paging_searches(s, settings) &&
                           set->job.record.subset != 0 && set->sample == 0;
        for (uint32_t i = 0; is_searched && i < set->job.count; i++)
            ARRAY_NEXT(&work->jobs) = (uint32_t)(set->job.record_offset / sizeof(job_record)) + i;
    }
    return work->jobs.count ? search_pages(s, plan->records.items, &work->jobs, &work->pages)
                            : CULET_OK;
}

static culet_result wait_for_pages(scene *s, const frame_plan *plan, const view_order *orders,
                                   search_lists *work)
{
    const double MIB = 1 << 20;
    TRY(search(s, plan, false, work));
    uint64_t budget = 0;
    culet_result result = work->jobs.count ? streaming_require(s, &work->pages, &budget) : CULET_OK;
    if (result != CULET_NOT_READY || orders->count > 1)
        return result;
    if (budget <= s->residency.budget)
        return FAIL(
            s->ctx, CULET_ERROR_LIMIT,
            "the picture needs %.0f MiB of memory for streaming, which the device's largest "
            "buffers cannot hold",
            ceil((double)budget / MIB));
    return FAIL(s->ctx, CULET_ERROR_LIMIT,
                "the picture needs %.0f MiB of streaming_bytes, and there are %.4g",
                ceil((double)budget / MIB), (double)s->residency.budget / MIB);
}

// The first of the requests holds their count.
static culet_result prepare_requests(scene *s, frame_plan *plan, frame_queries *queries)
{
    for (job_plan *set = plan->jobs.items; set < plan->jobs.items + plan->jobs.count; set++) {
        if (paging_searches(s, settings_of(plan, set)))
            continue;
        TRY(gpu_reserve_buffer(s->gpu, "page requests", MEMORY_READBACK,
                               (s->tables[TABLE_PAGES].count + 1) * sizeof(page_request),
                               &queries->page_requests));
        queries->page_requests->states[0] = (gpu_state){.has_contents = true};
        queries->has_page_requests = true;
        set->job.page_requests = queries->page_requests;
    }
    return CULET_OK;
}

static culet_result plan_pages(culet_renderer *r, const view_order *orders, frame_queries *queries,
                               search_lists *work)
{
    scene *s = &r->scene;
    TRY(wait_for_pages(s, &r->plan, orders, work));
    TRY(search(s, &r->plan, true, work));
    if (work->jobs.count > 0)
        TRY(streaming_hear(s, s->frame, work->pages.items, work->pages.count,
                           &queries->missing_pages));
    return prepare_requests(s, &r->plan, queries);
}

culet_result paging_plan(culet_renderer *r, const view_order *orders, frame_queries *queries)
{
    queries->has_page_requests = false;
    queries->missing_pages = 0;
    search_lists work = {0};
    culet_result result =
        has_streaming(&r->scene) ? plan_pages(r, orders, queries, &work) : CULET_OK;
    ARRAY_FREE(&r->ctx, &work.jobs);
    ARRAY_FREE(&r->ctx, &work.pages);
    return result;
}

void paging_begin(frame *f, const frame_queries *queries)
{
    if (queries->has_page_requests)
        add_fill(f, "upload", f->work.buffers[WORK_ASKED_PAGES], 0, workspace_asked_bytes(f->scene),
                 0);
}

culet_result paging_end(frame *f, const frame_queries *queries)
{
    if (!queries->has_page_requests)
        return CULET_OK;
    TRY(add_copy(f, "readback", f->work.buffers[WORK_ASKED_PAGES], queries->page_requests,
                 (VkBufferCopy){.size = sizeof(uint32_t)}));
    graph_export(&f->graph, queries->page_requests, USE_HOST_READ);
    return CULET_OK;
}

culet_result paging_collect(scene *s, frame_queries *queries)
{
    if (!queries->has_page_requests)
        return CULET_OK;
    const page_request *requests = (const void *)queries->page_requests->mapped;
    return streaming_hear(s, queries->frame, requests + 1, *(const uint32_t *)requests,
                          &queries->missing_pages);
}

culet_page_counts paging_counts(scene *s)
{
    const residency *set = &s->residency;
    return (culet_page_counts){
        .resident =
            (uint32_t)(set->pages.count - set->vacancies.count) - page_queue_count(set->queue),
        .arrived = set->arrived,
        .bytes = residency_bytes(s),
    };
}
