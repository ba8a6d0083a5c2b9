#include "cull/page_search.h"

#include "base/sort.h"
#include "cull/frustum.h"
#include "scene/side_tables.h"

// In pixels. A job stands for those that differ from it only by jitter.
#define MARGIN 4

typedef struct searched_job {
    const job_record *record;
    frustum bounds;
} searched_job;

typedef struct search {
    scene *scene;
    key_array order;
    ARRAY(searched_job) jobs; // by world
    request_list *found;
} search;

static bool may_show(const searched_job *job, const instance_record *instance, page_bounds bounds)
{
    return is_page_needed(&job->record->lod, *instance, bounds) &&
           !frustum_excludes(&job->bounds, 0, instance, bounds.center, bounds.extent);
}

static culet_result walk(const search *self, const searched_job *job, hierarchy *h, uint32_t slot)
{
    scene *s = self->scene;
    const instance_record *instance = scene_instance(s, slot);
    const mesh_record *mesh = scene_mesh(s, h->slot);
    const level_record *levels = scene_level(s, mesh->first_level);
    const lod_record *lod = &job->record->lod;
    if (pipeline_of(instance->mesh_and_pipeline) >=
            (job->record->is_shadow_map ? PIPELINE_LINES : PIPELINE_NONE) ||
        !side_tables_show(s, slot, &job->record->options) ||
        frustum_excludes(&job->bounds, 0, instance, mesh->center, mesh->extent))
        return CULET_OK;
    uint32_t pages = levels[choose_level(lod, *instance, mesh, levels)].page_count;
    for (uint32_t node = h->kept / NODE_PAGES; pages > h->kept && node < nodes_for(pages); node++) {
        if (!may_show(job, instance, *scene_node(s, mesh->first_node + node)))
            continue;
        for (uint32_t page = node * NODE_PAGES; page < MIN((node + 1) * NODE_PAGES, pages);
             page++) {
            page_bounds bounds = scene_page(s, h->first_page + page)->bounds;
            if (h->states[page].stamp != s->streaming.stamp && may_show(job, instance, bounds))
                TRY(streaming_add(s, self->found, h, page, urgency_of(lod, *instance, bounds)));
        }
    }
    return CULET_OK;
}

static size_t first_job_from(const search *self, uint64_t world)
{
    size_t low = 0;
    for (size_t high = self->order.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (self->order.items[middle] >> 32 < world)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static culet_result search_mesh(const search *self, hierarchy *h)
{
    const scene *s = self->scene;
    for (uint32_t link = instances_first_of(s, h->slot); link; link = instances_next(s, link)) {
        uint64_t world = world_of(s, link - 1);
        size_t end = world ? first_job_from(self, world + 1) : self->jobs.count;
        for (size_t i = first_job_from(self, world); i < end; i++)
            TRY(walk(self, &self->jobs.items[i], h, link - 1));
    }
    return CULET_OK;
}

static culet_result run(search *self, const job_record *records, const index_array *jobs)
{
    scene *s = self->scene;
    TRY(ARRAY_RESERVE(s->ctx, &self->order, jobs->count));
    TRY(ARRAY_RESERVE(s->ctx, &self->jobs, jobs->count));
    for (size_t i = 0; i < jobs->count; i++)
        ARRAY_NEXT(&self->order) =
            (uint64_t)records[jobs->items[i]].options.world << 32 | jobs->items[i];
    TRY(sort_keys(s->ctx, &self->order, 32));
    for (size_t i = 0; i < jobs->count; i++) {
        const job_record *record = &records[(uint32_t)self->order.items[i]];
        ARRAY_NEXT(&self->jobs) = (searched_job){record, frustum_of_job(record, MARGIN)};
    }

    streaming_begin_search(s);
    bool is_settled =
        residency_holds_all(&s->residency) && page_queue_count(s->residency.queue) == 0;
    for (size_t i = 0; i < s->residency.meshes.count; i++) {
        hierarchy *h = s->residency.meshes.items[i];
        if (!is_settled || !hierarchy_is_whole(h))
            TRY(search_mesh(self, h));
    }
    return CULET_OK;
}

culet_result search_pages(scene *s, const job_record *records, const index_array *jobs,
                          request_list *found)
{
    search self = {.scene = s, .found = found};
    culet_result result = run(&self, records, jobs);
    ARRAY_FREE(s->ctx, &self.order);
    ARRAY_FREE(s->ctx, &self.jobs);
    return result;
}
