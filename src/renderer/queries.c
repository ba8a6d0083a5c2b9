#include "renderer/queries.h"

#include "base/stats.h"
#include "frame/copy.h"
#include "renderer/paging.h"
#include "renderer/renderer.h"

#include <inttypes.h>

frame_queries *queries_of(culet_renderer *r, uint64_t frame_id)
{
    return &r->queries[frame_id % r->frames_in_flight];
}

culet_result queries_begin(culet_renderer *r, frame_queries *queries, const culet_view *views,
                           culet_batch batch)
{
    size_t count = r->plan.views.count;
    TRY(ARRAY_RESERVE(&r->ctx, &queries->views, count));
    queries->batch = batch;
    queries->views.count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t owner = r->plan.views.items[i].owner;
        ARRAY_NEXT(&queries->views) = (queried_view){views ? views[owner] : (culet_view){0}, owner};
    }
    TRY(gpu_reserve_buffer(&r->gpu, "counters", MEMORY_READBACK, count * sizeof(cull_counters),
                           &queries->counters));
    // A view without pixels copies no counters.
    memset(queries->counters->mapped, 0, count * sizeof(cull_counters));
    queries->counters->states[0] = (gpu_state){.has_contents = true};
    return CULET_OK;
}

culet_result queries_add_counters(frame *f, frame_queries *queries, uint32_t view_index)
{
    return add_copy(f, "readback", f->work.buffers[WORK_COUNTERS], queries->counters,
                    (VkBufferCopy){0, view_index * sizeof(cull_counters), sizeof(cull_counters)});
}

static culet_result reserve_timestamps(culet_renderer *r, frame_queries *queries, size_t count)
{
    gpu_device *gpu = &r->gpu;
    if (!gpu->info.timestamps || count <= queries->ticks.count)
        return CULET_OK;
    count *= 2;
    TRY(ARRAY_RESERVE(&r->ctx, &queries->ticks, count));
    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = (uint32_t)count,
    };
    VkQueryPool pool;
    TRY_VK(gpu, gpu->vk.CreateQueryPool(gpu->device, &info, NULL, &pool), "creating timestamps");
    gpu->vk.DestroyQueryPool(gpu->device, queries->timestamps, NULL);
    queries->timestamps = pool;
    queries->ticks.count = count;
    return CULET_OK;
}

culet_result queries_finish(culet_renderer *r, frame_queries *queries)
{
    graph *g = &r->frame.graph;
    g->owner = OWNER_FRAME;
    TRY(paging_end(&r->frame, queries));
    if (r->gpu.checks_memory)
        TRY(add_canary_readback(&r->frame, &queries->canaries));
    graph_export(g, queries->counters, USE_HOST_READ);
    TRY(ARRAY_RESERVE(&r->ctx, &queries->spans, g->spans.count));
    queries->spans.count = 0;
    for (size_t i = 0; i < g->spans.count; i++)
        ARRAY_NEXT(&queries->spans) = g->spans.items[i];
    return reserve_timestamps(r, queries, g->spans.count + 1);
}

// A batch's sums may not fit.
static void add_count(uint32_t *sum, uint64_t count)
{
    *sum = (uint32_t)MIN(*sum + count, UINT32_MAX);
}

static void add_frame_figures(culet_stats *stats, const culet_stats *shared)
{
    stats->frame = shared->frame;
    stats->uploaded_bytes += shared->uploaded_bytes;
    stats->gpu_bytes = shared->gpu_bytes;
    stats->peak_gpu_bytes = shared->peak_gpu_bytes;
    uint32_t arrived = stats->pages.arrived;
    stats->pages = shared->pages;
    stats->pages.arrived += arrived;
    stats->seal_ms += shared->seal_ms;
    stats->upload_ms += shared->upload_ms;
    stats->submit_ms += shared->submit_ms;
    stats->cpu_ms = stats->seal_ms + stats->upload_ms + stats->submit_ms;
}

void queries_submitted(culet_renderer *r, frame_queries *queries, culet_stats shared)
{
    queries->frame = shared.frame;
    queries->submission = r->gpu.submitted;
    shared.uploaded_bytes = r->frame.batch->staged_bytes + r->frame.unstaged_bytes;
    shared.gpu_bytes = r->gpu.bytes;
    shared.peak_gpu_bytes = r->gpu.peak_bytes;
    for (size_t i = 0; i < r->plan.views.count; i++) {
        const view_plan *v = &r->plan.views.items[i];
        view *owner = r->plan.views.items[v->owner].view;
        v->view->frames_rendered++;
        culet_stats *stats = &owner->stats[(owner->frames_rendered - 1) % CULET_STATS_KEPT];
        if (!CULET_IS_NULL(queries->batch))
            stats = &r->batches.items[queries->batch.slot]->stats;
        else if (i == v->owner)
            *stats = (culet_stats){0};
        if (i == v->owner)
            add_frame_figures(stats, &shared);
        stats->draw_calls += v->light_draw_calls;
        if (!v->is_counted)
            continue;
        // Counted here and not on the GPU, so that an instance lost there would show in the sums.
        if (v->job && v->job->record.subset != 0)
            add_count(&stats->counts.candidates, v->job->candidates);
        stats->draw_calls += v->draw_calls;
        stats->history_reset = v->history_reset;
    }
}

static culet_stats *find_stats(view *v, uint64_t frame_id)
{
    for (size_t i = 0; frame_id != 0 && i < CULET_STATS_KEPT; i++)
        if (v->stats[i].frame == frame_id)
            return &v->stats[i];
    return NULL;
}

static void take_counters(culet_stats *stats, const cull_counters *counters)
{
    const uint32_t *fates = counters->fates;
    culet_counts *counts = &stats->counts;
    add_count(&counts->outside_frustum, fates[FATE_OUTSIDE_FRUSTUM]);
    add_count(&counts->sub_pixel, fates[FATE_SUB_PIXEL]);
    add_count(&counts->main, fates[FATE_MAIN_VISIBLE] + fates[FATE_HISTORY_INVALID]);
    add_count(&counts->deferred, fates[FATE_DEFERRED]);
    add_count(&counts->post_visible, fates[FATE_POST_VISIBLE]);
    add_count(&counts->post_occluded, fates[FATE_POST_OCCLUDED]);
    add_count(&counts->history_invalid, fates[FATE_HISTORY_INVALID]);
    for (uint32_t phase = 0; phase < PHASE_COUNT; phase++) {
        const cluster_counters *clusters = &counters->clusters[phase];
        add_count(&stats->clusters.tested, clusters->items.count);
        add_count(&stats->clusters.drawn, clusters->overflows ? 0 : clusters->kept.count);
        const page_counters *pages = &counters->pages[phase];
        add_count(&stats->clusters.tested, pages->tested);
        add_count(&stats->clusters.drawn,
                  clusters->overflows || pages->overflows ? 0 : pages->passed);
        stats->clusters.fallbacks += clusters->overflows | pages->overflows;
    }
    stats->triangles += counters->triangles.x | (uint64_t)counters->triangles.y << 32;
}

static void take_times(const gpu_device *gpu, const frame_queries *queries, uint32_t owner,
                       culet_stats *stats)
{
    for (size_t i = 0; i < queries->spans.count; i++) {
        const graph_span *timed = &queries->spans.items[i];
        if (timed->owner != OWNER_FRAME && timed->owner != owner)
            continue;
        uint64_t ticks = 0;
        if (queries->timestamps) // the counter may have fewer than 64 bits, and wrap
            ticks = (queries->ticks.items[i + 1] - queries->ticks.items[i]) &
                    (UINT64_MAX >> (64 - gpu->timestamp_bits));
        stats_add_time(stats, timed->name, (double)ticks * gpu->limits.timestampPeriod * 1e-6);
    }
}

// NULL if nobody can ask for them any more.
static culet_stats *stats_to_fill(culet_renderer *r, const frame_queries *queries,
                                  culet_view handle)
{
    if (SLOTS_HOLD(&r->view_slots, handle))
        return find_stats(&r->views.items[handle.slot], queries->frame);
    camera_batch *batch =
        SLOTS_HOLD(&r->batch_slots, queries->batch) ? r->batches.items[queries->batch.slot] : NULL;
    return batch && queries->frame >= batch->first_frame ? &batch->stats : NULL;
}

culet_result queries_collect(culet_renderer *r, frame_queries *queries, culet_wait wait)
{
    gpu_device *gpu = &r->gpu;
    if (queries->frame == 0)
        return CULET_OK;
    TRY(gpu_reach(gpu, queries->submission, wait));
    uint32_t count = (uint32_t)queries->spans.count + 1;
    if (queries->timestamps)
        TRY_VK(gpu,
               gpu->vk.GetQueryPoolResults(gpu->device, queries->timestamps, 0, count,
                                           count * sizeof(uint64_t), queries->ticks.items,
                                           sizeof(uint64_t),
                                           VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
               "reading timestamps");
    TRY(paging_collect(&r->scene, queries));
    for (uint32_t i = 0; i < queries->views.count; i++) {
        culet_stats *stats = stats_to_fill(r, queries, queries->views.items[i].handle);
        if (!stats)
            continue;
        take_counters(stats, (const cull_counters *)queries->counters->mapped + i);
        stats->pages.missing = queries->missing_pages;
        if (i == queries->views.items[i].owner)
            take_times(gpu, queries, i + 1, stats);
    }
    queries->frame = 0;
    const char *broken = canaries_broken(&queries->canaries);
    if (broken)
        return FAIL(&r->ctx, CULET_ERROR_DEVICE, "a pass wrote outside the %s buffer", broken);
    return CULET_OK;
}

void queries_free(culet_renderer *r, frame_queries *queries)
{
    if (queries->timestamps)
        r->gpu.vk.DestroyQueryPool(r->gpu.device, queries->timestamps, NULL);
    gpu_retire(&r->gpu, &queries->counters);
    gpu_retire(&r->gpu, &queries->page_requests);
    gpu_retire(&r->gpu, &queries->canaries.copies);
    ARRAY_FREE(&r->ctx, &queries->views);
    ARRAY_FREE(&r->ctx, &queries->spans);
    ARRAY_FREE(&r->ctx, &queries->ticks);
}

culet_result culet_view_stats(culet_renderer *r, culet_view handle, uint64_t frame_id,
                              culet_wait wait, culet_stats *stats)
{
    REQUIRE(r, "stats", stats);
    view *v;
    TRY(renderer_find_view(r, handle, &v));
    const culet_stats *found = find_stats(v, frame_id ? frame_id : v->history.frame);
    if (!found)
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT,
                    "frame %" PRIu64 " is not among the last %d that view \"%s\" has rendered",
                    frame_id, CULET_STATS_KEPT, v->label);
    frame_queries *queries = queries_of(r, found->frame);
    if (queries->frame == found->frame)
        TRY(queries_collect(r, queries, wait));
    *stats = *found;
    return CULET_OK;
}
