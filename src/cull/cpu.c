// The modes that list their draws on the CPU: `direct`, which tests the frustum in doubles, and
// `none`, which tests nothing. They share no culling with the GPU, so they can judge it.
#include "cull/cull.h"

#include "base/sort.h"
#include "cull/frustum.h"
#include "frame/copy.h"
#include "scene/side_tables.h"

#include "shared/levels.h"

#include <stdlib.h>

enum { LEVEL_ROW_BITS = 24 };

static frustum frustum_of(const scene *s, const cull_job *job)
{
    return frustum_of_job(&job->record,
                          has_any_lines(&s->bins) ? 2 * job->record.options.line_reach : 0);
}

static bool is_outside(const scene *s, const frustum *f, uint32_t first, uint32_t slot)
{
    const instance_record *instance = scene_instance(s, slot);
    const mesh_record *mesh = scene_mesh(s, mesh_of(instance->mesh_and_pipeline));
    return frustum_excludes(f, first, instance, mesh->center, mesh->extent);
}

static bool passes(const scene *s, const cull_job *job, const frustum *bounds, uint32_t slot)
{
    const instance_record *instance = scene_instance(s, slot);
    if (pipeline_of(instance->mesh_and_pipeline) >=
        (job->record.is_shadow_map ? PIPELINE_LINES : PIPELINE_NONE))
        return false;
    return side_tables_show(s, slot, &job->record.options) &&
           (job->mode == CULET_MODE_NONE || !is_outside(s, bounds, 0, slot));
}

bool cpu_cull_draws(const scene *s, const cull_job *job, uint32_t slot)
{
    frustum bounds = frustum_of(s, job);
    return passes(s, job, &bounds, slot);
}

bool cpu_cull_cuts_away(const scene *s, const cull_job *job, uint32_t slot)
{
    frustum bounds = frustum_of(s, job);
    return is_outside(s, &bounds, PLANE_COUNT, slot);
}

// A key is a list, a row of the level table and an entry, so that sorting gives the GPU's
// order.
static culet_result list_visible(const scene *s, const cull_job *job, key_array *keys)
{
    frustum bounds = frustum_of(s, job);
    TRY(ARRAY_RESERVE(s->ctx, keys, slots_in_use(&s->instances.slots)));
    for (uint32_t slot = 0; slot < slots_end(&s->instances.slots); slot++) {
        if (!slots_live(&s->instances.slots, slot) || !passes(s, job, &bounds, slot))
            continue;
        const instance_record *instance = scene_instance(s, slot);
        uint32_t pipeline = pipeline_of(instance->mesh_and_pipeline);
        const mesh_record *mesh = scene_mesh(s, mesh_of(instance->mesh_and_pipeline));
        uint32_t level =
            choose_level(&job->record.lod, *instance, mesh, scene_level(s, mesh->first_level));
        uint32_t row = mesh->first_level + level;
        uint64_t draw =
            list_for(pipeline, mesh_kind_of(*scene_level(s, row))) << LEVEL_ROW_BITS | row;
        ARRAY_NEXT(keys) = draw << 32 | make_entry(slot, level);
    }
    return sort_keys(s->ctx, keys, 32);
}

static uint32_t list_of_key(uint64_t key)
{
    return (uint32_t)(key >> (32 + LEVEL_ROW_BITS));
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t x = *(const uint64_t *)a;
    uint64_t y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

// A bin is drawn in the order of its members, which is that of their slots until some are reused.
static void order_by_member(const scene *s, uint64_t *keys, size_t count)
{
    bool is_ordered = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t entry = (uint32_t)keys[i];
        keys[i] = (uint64_t)scene_detail(s, slot_of(entry))->member << 32 | entry;
        is_ordered &= i == 0 || keys[i - 1] < keys[i];
    }
    if (!is_ordered)
        qsort(keys, count, sizeof *keys, compare_keys);
}

// Makes a draw of each run of equal keys, up to the first blended instance, whose index it gives.
static culet_result list_draws(frame *f, cull_job *job, key_array *keys, size_t *binned,
                               cull_counters *counters)
{
    const scene *s = f->scene;
    uint64_t triangles = 0;
    size_t first = 0;
    job->first_direct_draw = f->direct_draws.count;
    while (first < keys->count && list_of_key(keys->items[first]) < LIST_COUNT) {
        uint64_t key = keys->items[first];
        size_t end = first + 1;
        while (end < keys->count && keys->items[end] >> 32 == key >> 32)
            end++;
        order_by_member(s, keys->items + first, end - first);
        const instance_record *instance = scene_instance(s, slot_of((uint32_t)key));
        const mesh_record *mesh = scene_mesh(s, mesh_of(instance->mesh_and_pipeline));
        const level_record *level = scene_level(s, mesh->first_level + level_of((uint32_t)key));
        uint32_t index_count =
            level->page_count ? 3U * PAGE_TRIANGLES * level->page_count : level->index_count;
        TRY(ARRAY_RESERVE_MORE(s->ctx, &f->direct_draws, 1));
        ARRAY_NEXT(&f->direct_draws) = (draw_command){
            .index_count = index_count,
            .instance_count = (uint32_t)(end - first),
            .first_index = first_index_to_draw(*level, pipeline_of(instance->mesh_and_pipeline)),
            .vertex_offset = mesh->first_vertex,
            .first_instance = (uint32_t)first,
            .key = make_draw_key(instance->mesh_and_pipeline, mesh_kind_of(*level),
                                 level_of((uint32_t)key)),
        };
        if (mesh->corners == 3)
            triangles += (uint64_t)(index_count / 3) * (end - first);
        first = end;
    }
    job->direct_draw_count = f->direct_draws.count - job->first_direct_draw;
    counters->triangles = (uint2){(uint32_t)triangles, (uint32_t)(triangles >> 32)};
    *binned = first;
    return CULET_OK;
}

static culet_result upload_entries(frame *f, const key_array *keys, size_t count,
                                   work_buffer target)
{
    // An empty list is still written, as the passes that follow declare that they read it.
    size_t bytes = MAX(count, 1) * sizeof(uint32_t);
    gpu_staged staged;
    TRY(batch_stage(f->batch, bytes, &staged));
    for (size_t i = 0; i < count; i++)
        ((uint32_t *)staged.data)[i] = (uint32_t)keys->items[i];
    return add_copy(f, "upload", staged.buffer, f->work.buffers[target],
                    (VkBufferCopy){staged.offset, 0, bytes});
}

// A run for each solid instance, which the compute rasterizer counts the triangles of itself.
static culet_result upload_runs(frame *f, const cull_job *job, const key_array *keys, size_t count,
                                cull_counters *counters)
{
    size_t bytes = MAX(count, 1) * sizeof(span);
    gpu_staged staged;
    TRY(batch_stage(f->batch, bytes, &staged));
    span *next = staged.data;
    uint64_t end = 0;
    for (size_t i = 0; i < job->direct_draw_count; i++) {
        const draw_command *draw = &f->direct_draws.items[job->first_direct_draw + i];
        uint32_t primitives = draw->index_count / scene_mesh(f->scene, mesh_of(draw->key))->corners;
        for (uint32_t k = 0; primitives > 0 && k < draw->instance_count; k++) {
            end += primitives;
            *next++ = (span){(uint32_t)end, (uint32_t)(end >> 32),
                             (uint32_t)keys->items[draw->first_instance + k], primitives};
        }
    }
    if (end >> SPAN_UNIT_BITS)
        return FAIL(f->gpu->ctx, CULET_ERROR_LIMIT, "one view cannot draw 2^%d primitives",
                    SPAN_UNIT_BITS);
    span_head *head = &counters->runs[PHASE_MAIN];
    head->given = (uint32_t)(next - (span *)staged.data);
    head->dispatch.x =
        (uint32_t)MIN(end / SPAN_GROUP + 1, MIN(MOST_SPAN_GROUPS, frame_work_groups(f)));
    counters->triangles = (uint2){0};
    return add_copy(f, "upload", staged.buffer, f->work.buffers[WORK_RUNS],
                    (VkBufferCopy){staged.offset, 0, bytes});
}

// Leaves the keys of the instances that are to be blended, some of which are in bins too.
static void keep_translucent(const scene *s, key_array *keys)
{
    size_t kept = 0;
    for (size_t i = 0; i < keys->count; i++) {
        const instance_record *instance = scene_instance(s, slot_of((uint32_t)keys->items[i]));
        if (instance->mesh_and_pipeline & INSTANCE_TRANSLUCENT)
            keys->items[kept++] = keys->items[i];
    }
    keys->count = kept;
}

static culet_result cull(frame *f, cull_job *job, key_array *keys)
{
    size_t binned;
    gpu_staged staged;
    TRY(batch_stage(f->batch, sizeof(cull_counters), &staged));
    cull_counters *counters = staged.data;
    *counters = empty_counters();
    TRY(list_visible(f->scene, job, keys));
    TRY(list_draws(f, job, keys, &binned, counters));
    uint32_t drawn = (uint32_t)keys->count;
    counters->fates[FATE_MAIN_VISIBLE] = drawn;
    counters->fates[FATE_OUTSIDE_FRUSTUM] = job->record.candidates - drawn;
    TRY(add_copy(f, "upload", staged.buffer, f->work.buffers[WORK_COUNTERS],
                 (VkBufferCopy){staged.offset, 0, sizeof *counters}));
    TRY(job->record.lists_runs ? upload_runs(f, job, keys, binned, counters)
                               : upload_entries(f, keys, binned, WORK_IDS));
    if (f->scene->bins.blended == 0 || job->record.is_shadow_map)
        return CULET_OK;
    keep_translucent(f->scene, keys);
    counters->blended = (uint32_t)keys->count;
    return upload_entries(f, keys, keys->count, WORK_BLENDED);
}

culet_result add_cpu_cull(frame *f, cull_job *job)
{
    key_array keys = {0};
    culet_result result = cull(f, job, &keys);
    ARRAY_FREE(f->gpu->ctx, &keys);
    return result;
}
