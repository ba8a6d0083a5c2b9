#include "scene/hierarchy.h"

#include "scene/page.h"
#include "scene/page_bounds.h"
#include "scene/scene.h"

enum {
    MOST_LEVELS = 256,
    MANY_PAGES = 64, // beside which a few more that are always in memory hardly count
};

// Of the mesh's radius. What is coarser costs little, and may have come apart from its neighbours.
#define KEPT_ERROR (1.0F / 16)

#define BAD_PAGE(ctx, h, page, cause)                                                              \
    FAIL(ctx, CULET_ERROR_ARGUMENT, "mesh \"%s\": page %u " cause, (h)->label, page)

static void *copy_of(context *ctx, const void *items, size_t count, size_t size)
{
    void *copy = memory_resize(ctx, NULL, MAX(count, 1), size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

static culet_result check_page(context *ctx, const hierarchy *h, uint32_t page)
{
    const culet_page_info *own = &h->desc.pages[page];
    uint32_t next = page + 1 < h->desc.page_count ? own[1].level + 1 : 0;
    if (own->level >= MOST_LEVELS || (own->level != next && own->level + 1 != next))
        return BAD_PAGE(ctx, h, page, "breaks the order of levels, which ends with 0");
    if (own->cluster_count - 1 >= CULET_PAGE_CLUSTERS || own->parent_count > CULET_PAGE_CLUSTERS ||
        own->vertex_count - 1 >= 3 * CLUSTER_SIZE * own->cluster_count)
        return BAD_PAGE(ctx, h, page, "is empty, or has too many clusters, vertices or parents");
    bool is_sound = own->error >= 0 || own->level == h->desc.pages->level;
    for (int i = 0; i < 3; i++)
        is_sound &= isfinite(own->min[i]) && isfinite(own->max[i]) && own->min[i] <= own->max[i];
    return is_sound ? CULET_OK : BAD_PAGE(ctx, h, page, "has no valid box or error");
}

static culet_result check_parents(context *ctx, const hierarchy *h, uint32_t page)
{
    const culet_page_info *pages = h->desc.pages;
    const uint32_t *parents = hierarchy_parents(h, page);
    for (uint32_t i = 0; i < pages[page].parent_count; i++)
        if (parents[i] >= page || pages[parents[i]].level != pages[page].level + 1)
            return BAD_PAGE(ctx, h, page, "has a parent that is not of the next level");
    return CULET_OK;
}

static culet_result copy_desc(context *ctx, const culet_hierarchy *desc, hierarchy *h)
{
    uint32_t count = desc->page_count, parents = 0;
    if (count == 0 || !desc->pages || !desc->read)
        return FAIL(ctx, CULET_ERROR_ARGUMENT,
                    "mesh \"%s\": its hierarchy has no pages, or no way to read them", h->label);
    if (count > CULET_MAX_PAGES)
        return FAIL(ctx, CULET_ERROR_LIMIT, "mesh \"%s\" is past the limit of %d pages", h->label,
                    CULET_MAX_PAGES);
    h->desc = *desc;
    h->desc.parents = NULL;
    h->desc.pages = copy_of(ctx, desc->pages, count, sizeof *desc->pages);
    h->states = memory_zeroed(ctx, count, sizeof *h->states);
    if (!h->desc.pages || !h->states)
        return CULET_ERROR_MEMORY;
    for (uint32_t page = 0; page < count; page++) {
        TRY(check_page(ctx, h, page));
        h->states[page].first_parent = parents;
        parents += desc->pages[page].parent_count;
        if (parents > 0 && !desc->parents)
            return BAD_PAGE(ctx, h, page, "has parents, and their array is NULL");
    }
    h->desc.parents = copy_of(ctx, desc->parents, parents, sizeof *desc->parents);
    if (!h->desc.parents)
        return CULET_ERROR_MEMORY;
    for (uint32_t page = 0; page < count; page++)
        TRY(check_parents(ctx, h, page));
    return CULET_OK;
}

// Each of the hierarchy's levels, of which a mesh has rows for only some.
typedef struct level_list {
    level_record levels[MOST_LEVELS];
    uint32_t count;
} level_list;

static void list_levels(const hierarchy *h, const page_record *records, level_list *list)
{
    list->count = MIN(h->desc.pages->level, MOST_LEVELS - 1) + 1;
    for (uint32_t page = 0; page < h->desc.page_count; page++) {
        level_record *own = &list->levels[h->desc.pages[page].level];
        own->page_count = page + 1;
        if (own + 1 < list->levels + list->count)
            own[1].error = MAX(own[1].error, records[page].bounds.error);
    }
    for (uint32_t i = 1; i < list->count; i++) // a page need not have parents
        list->levels[i].error = MAX(list->levels[i].error, list->levels[i - 1].error);
}

static bool is_one_page(const level_list *list, uint32_t level)
{
    return list->levels[level].page_count == list->count - level;
}

// The finest that is in memory even if the mesh streams.
static uint32_t finest_kept(const hierarchy *h, const level_list *list, float radius)
{
    uint32_t level = list->count - 1;
    while (level > 0 && (list->levels[level].error >= radius * KEPT_ERROR ||
                         (h->desc.page_count >= MANY_PAGES && is_one_page(list, level - 1))))
        level--;
    return level;
}

static bool is_stored(const hierarchy *h, const uint8_t *present, uint32_t page)
{
    return page < h->kept || (present && present[page]);
}

static culet_result take_page_rows(scene *s, hierarchy *h, const uint8_t *present, geometry *g)
{
    uint64_t counts[RANGE_COUNT] = {0};
    for (uint32_t page = 0; page < h->desc.page_count; page++)
        for (range_kind kind = 0; is_stored(h, present, page) && kind < PAGE_RANGES; kind++)
            counts[kind] += page_rows(h, page, kind);
    range taken[RANGE_COUNT] = {0};
    culet_result result = geometry_take(s, counts, taken);
    memcpy(g->ranges, taken, PAGE_RANGES * sizeof *taken);
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        h->fixed_bytes += ranges_cost(g->ranges[kind].count) * geometry_table(s, kind)->stride;
    return result;
}

// The pages of a level follow each other, so a host can draw it as one range.
static culet_result store_pages(scene *s, hierarchy *h, const uint8_t *present, const geometry *g,
                                level_list *list, page_scratch *scratch)
{
    page_place place;
    for (range_kind kind = 0; kind < PAGE_RANGES; kind++)
        place.firsts[kind] = g->ranges[kind].first;
    for (uint32_t page = 0; page < h->desc.page_count; page++) {
        if (!is_stored(h, present, page))
            continue;
        TRY(page_read(s->ctx, h, page, page_target_at(s, place), scratch));
        page_publish(s, h, page, place);
        level_record *level = &list->levels[h->desc.pages[page].level];
        if (level->index_count == 0)
            level->first_index = level->first_welded_index = place.firsts[RANGE_INDICES];
        level->index_count += page < h->kept ? page_rows(h, page, RANGE_INDICES) : 0;
        for (range_kind kind = 0; kind < PAGE_RANGES; kind++)
            place.firsts[kind] += page_rows(h, page, kind);
    }
    return CULET_OK;
}

// A distant instance costs less without a walk, and a level of one page has nothing to choose from.
static void draw_whole(const scene *s, const hierarchy *h, level_record *level)
{
    const page_record *page = scene_page(s, h->first_page + level->page_count - 1);
    uint32_t last = page->first_cluster + clusters_of_page(page->clusters_and_level) - 1;
    level->index_count -= 3 * (CLUSTER_SIZE - scene_cluster(s, last)->triangle_count);
    level->page_count = 0;
}

// Where there are too many, it leaves out some of the fine ones, which cuts make up for.
static void store_levels(scene *s, const hierarchy *h, const level_list *list, uint32_t kept,
                         range rows)
{
    enum { FINE_ROWS = 6 };
    uint32_t left_out = list->count - rows.count;
    for (uint32_t i = 0; i < rows.count; i++) {
        uint32_t level = i + MIN(i, FINE_ROWS) * left_out / FINE_ROWS;
        *scene_level(s, rows.first + i) = list->levels[level];
        if (level >= kept && is_one_page(list, level))
            draw_whole(s, h, scene_level(s, rows.first + i));
    }
}

static culet_result store(scene *s, const culet_mesh_desc *desc, const uint8_t *present,
                          geometry *g, page_scratch *scratch)
{
    hierarchy *h = g->hierarchy;
    set_label(h->label, desc->label);
    TRY(copy_desc(s->ctx, desc->hierarchy, h));
    const uint64_t counts[RANGE_COUNT] = {
        [RANGE_LEVELS] = MIN(h->desc.pages->level + 1, CULET_MAX_LEVELS),
        [RANGE_PAGES] = h->desc.page_count,
        [RANGE_NODES] = nodes_for(h->desc.page_count),
    };
    TRY(geometry_take(s, counts, g->ranges));
    h->first_page = g->ranges[RANGE_PAGES].first;
    uint32_t attributes = page_attributes(h);
    g->record = (mesh_record){
        .changed = (uint32_t)s->frame,
        .first_level = g->ranges[RANGE_LEVELS].first,
        .level_count = g->ranges[RANGE_LEVELS].count,
        .attributes = attributes,
        .attribute_words = attribute_words(attributes),
        .corners = 3,
        .has_hierarchy = true,
        .first_page = h->first_page,
        .first_node = g->ranges[RANGE_NODES].first,
    };
    page_record *records = scene_page(s, h->first_page);
    page_bounds_fit(h, records, scene_node(s, g->record.first_node), &g->record);

    level_list list = {0};
    list_levels(h, records, &list);
    uint32_t kept = finest_kept(h, &list, g->record.radius);
    h->kept = list.levels[h->desc.streams ? kept : 0].page_count;
    TRY(take_page_rows(s, h, present, g));
    if (present || !h->desc.streams)
        h->fixed_bytes = 0;
    TRY(residency_reserve(s, h));
    TRY(store_pages(s, h, present, g, &list, scratch));
    g->record.first_attribute = records->first_attribute;
    store_levels(s, h, &list, kept, g->ranges[RANGE_LEVELS]);
    for (range_kind kind = PAGE_RANGES; kind < RANGE_COUNT; kind++)
        table_mark_range(geometry_table(s, kind), g->ranges[kind].first, g->ranges[kind].count);
    if (h->fixed_bytes == 0)
        h->desc.read = NULL;
    return CULET_OK;
}

culet_result hierarchy_store(scene *s, const culet_mesh_desc *desc, const uint8_t *present,
                             geometry *stored)
{
    *stored = (geometry){.hierarchy = memory_zeroed(s->ctx, 1, sizeof(hierarchy))};
    page_scratch *scratch = memory_resize(s->ctx, NULL, 1, sizeof *scratch);
    culet_result result = stored->hierarchy && scratch ? store(s, desc, present, stored, scratch)
                                                       : CULET_ERROR_MEMORY;
    memory_free(s->ctx, scratch);
    if (result != CULET_OK) {
        geometry_release(s, stored->ranges);
        hierarchy_free(s->ctx, stored->hierarchy);
    }
    return result;
}

void hierarchy_free(context *ctx, hierarchy *h)
{
    if (!h)
        return;
    memory_free(ctx, (void *)h->desc.pages);
    memory_free(ctx, (void *)h->desc.parents);
    memory_free(ctx, h->states);
    memory_free(ctx, h);
}
