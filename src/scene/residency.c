#include "scene/residency.h"

#include "base/maths.h"
#include "scene/scene.h"

static bool streams(const hierarchy *h)
{
    return h && h->fixed_bytes > 0;
}

culet_result residency_extend(scene *s, range_kind kind, size_t count)
{
    table *t = geometry_table(s, kind);
    if (count > t->count)
        page_queue_settle(s->residency.queue);
    return table_extend(s->gpu, t, count);
}

culet_result residency_reserve(scene *s, const hierarchy *h)
{
    residency *set = &s->residency;
    if (!streams(h))
        return CULET_OK;
    if (set->fixed_bytes + h->fixed_bytes > set->budget)
        return FAIL(s->ctx, CULET_ERROR_LIMIT,
                    "with mesh \"%s\", the coarsest levels alone need more than the %.3g MiB that "
                    "streaming_bytes allows",
                    h->label, (double)set->budget / (1 << 20));
    TRY(ARRAY_RESERVE_MORE(s->ctx, &set->meshes, 1));
    return set->queue ? CULET_OK : page_queue_create(s->ctx, &set->queue);
}

static void count_mesh(residency *set, const hierarchy *h, int64_t step)
{
    set->fixed_bytes += step * (int64_t)h->fixed_bytes;
    for (uint32_t page = h->kept; page < h->desc.page_count; page++)
        for (range_kind kind = 0; kind < PAGE_RANGES; kind++)
            set->all_rows[kind] += step * (int64_t)ranges_cost(page_rows(h, page, kind));
}

void residency_add(scene *s, hierarchy *h)
{
    residency *set = &s->residency;
    if (!streams(h))
        return;
    ARRAY_NEXT(&set->meshes) = h;
    h->stream_index = (uint32_t)set->meshes.count;
    count_mesh(set, h, 1);
    if (h->desc.retain)
        h->desc.retain(h->desc.user);
}

static void count_child(residency *set, const hierarchy *h, uint32_t page, int step)
{
    for (uint32_t i = 0; i < h->desc.pages[page].parent_count; i++) {
        resident_page *parent = residency_find(set, h, hierarchy_parents(h, page)[i]);
        if (parent)
            parent->children += step;
    }
}

static void return_ranges(scene *s, range *ranges)
{
    for (range_kind kind = 0; kind < PAGE_RANGES; kind++) {
        s->residency.taken[kind] -= ranges_cost(ranges[kind].count);
        ranges_return(&s->meshes.ranges[kind], &ranges[kind]);
    }
}

static void vacate(scene *s, resident_page *own)
{
    residency *set = &s->residency;
    count_child(set, own->hierarchy, own->page, -1);
    return_ranges(s, own->ranges);
    own->hierarchy->states[own->page].residence = 0;
    own->hierarchy->present--;
    own->hierarchy = NULL;
    ARRAY_NEXT(&set->vacancies) = (uint32_t)(own - set->pages.items);
}

void residency_evict(scene *s, resident_page *page)
{
    page_withdraw(s, page->hierarchy, page->page);
    vacate(s, page);
    s->residency.changed = s->frame;
}

// Newest first, and so children before their parents.
static void drop_queue(scene *s)
{
    residency *set = &s->residency;
    page_queue_settle(set->queue);
    for (const queued_page *own; (own = page_queue_cancel(set->queue));)
        vacate(s, residency_find(set, own->hierarchy, own->page));
}

void residency_remove(scene *s, hierarchy *h)
{
    residency *set = &s->residency;
    if (!streams(h))
        return;
    drop_queue(s);
    for (uint32_t page = h->desc.page_count; h->present > 0 && page-- > 0;)
        if (h->states[page].residence)
            vacate(s, residency_find(set, h, page));
    count_mesh(set, h, -1);
    hierarchy *last = set->meshes.items[--set->meshes.count];
    last->stream_index = h->stream_index;
    set->meshes.items[last->stream_index - 1] = last;
    if (h->desc.release)
        h->desc.release(h->desc.user);
}

static uint64_t bytes_of(scene *s, const uint64_t rows[PAGE_RANGES])
{
    uint64_t bytes = 0;
    for (range_kind kind = 0; kind < PAGE_RANGES; kind++)
        bytes += rows[kind] * geometry_table(s, kind)->stride;
    return bytes;
}

uint64_t residency_bytes(scene *s)
{
    return s->residency.fixed_bytes + bytes_of(s, s->residency.taken);
}

uint64_t residency_budget_for(scene *s, const uint64_t rows[PAGE_RANGES])
{
    const residency *set = &s->residency;
    double share = 0;
    for (range_kind kind = 0; kind < PAGE_RANGES; kind++)
        share = fmax(share, (double)rows[kind] / (double)MAX(set->all_rows[kind], 1));
    return set->fixed_bytes + (uint64_t)ceil(share * (double)bytes_of(s, set->all_rows)) + 1;
}

bool residency_holds_all(const residency *set)
{
    return memcmp(set->room, set->all_rows, sizeof set->room) == 0;
}

// Each table has the share of the budget that it would have of all pages.
culet_result residency_seal(scene *s)
{
    residency *set = &s->residency;
    double share =
        (double)(set->budget - set->fixed_bytes) / (double)MAX(bytes_of(s, set->all_rows), 1);
    for (range_kind kind = 0; kind < PAGE_RANGES; kind++) {
        const range_pool *pool = &s->meshes.ranges[kind];
        uint64_t others = pool->taken - set->taken[kind];
        uint64_t most =
            MIN(pool->limit, s->gpu->info.max_buffer_bytes / geometry_table(s, kind)->stride);
        uint64_t own = (uint64_t)((double)set->all_rows[kind] * fmin(share, 1));
        set->room[kind] = MIN(own, most - MIN(others, most));
        uint64_t rows = others + set->room[kind];
        if (set->room[kind] == set->all_rows[kind]) // none may have to go, whatever holes there are
            rows = MIN(pool->end + set->room[kind] - set->taken[kind], most);
        if (set->room[kind] > 0)
            TRY(residency_extend(s, kind, rows));
    }
    return CULET_OK;
}

void residency_free(scene *s)
{
    residency *set = &s->residency;
    page_queue_destroy(s->ctx, set->queue);
    for (size_t i = 0; i < set->meshes.count; i++)
        if (set->meshes.items[i]->desc.release)
            set->meshes.items[i]->desc.release(set->meshes.items[i]->desc.user);
    ARRAY_FREE(s->ctx, &set->meshes);
    ARRAY_FREE(s->ctx, &set->pages);
    ARRAY_FREE(s->ctx, &set->vacancies);
}

// No table grows for it.
static bool take_ranges(scene *s, const hierarchy *h, uint32_t page, range *ranges)
{
    residency *set = &s->residency;
    context quiet = {0};
    for (range_kind kind = 0; kind < PAGE_RANGES; kind++) {
        uint32_t rows = page_rows(h, page, kind);
        if (set->taken[kind] + ranges_cost(rows) > set->room[kind] ||
            ranges_take(&quiet, &s->meshes.ranges[kind], rows, &ranges[kind]) != CULET_OK)
            return false;
        set->taken[kind] += ranges_cost(rows);
        if (ranges[kind].first + rows > geometry_table(s, kind)->count)
            return false;
    }
    return true;
}

static page_place place_of(const resident_page *own)
{
    page_place place;
    for (range_kind kind = 0; kind < PAGE_RANGES; kind++)
        place.firsts[kind] = own->ranges[kind].first;
    return place;
}

culet_result residency_load(scene *s, hierarchy *h, uint32_t page, float urgency)
{
    residency *set = &s->residency;
    TRY(ARRAY_RESERVE_MORE(s->ctx, &set->pages, 1));
    TRY(ARRAY_RESERVE(s->ctx, &set->vacancies, set->pages.count + 1));
    resident_page own = {h, page, .used = (uint32_t)s->frame, .urgency = urgency};
    if (!take_ranges(s, h, page, own.ranges)) {
        return_ranges(s, own.ranges);
        return CULET_NOT_READY;
    }
    size_t index =
        set->vacancies.count ? set->vacancies.items[--set->vacancies.count] : set->pages.count++;
    set->pages.items[index] = own;
    h->states[page].residence = (uint32_t)index + 1;
    h->present++;
    count_child(set, h, page, 1);
    page_queue_push(set->queue, h, page, page_target_at(s, place_of(&own)));
    return CULET_OK;
}

culet_result residency_receive(scene *s, uint32_t most_left)
{
    residency *set = &s->residency;
    for (;;) {
        bool waits = page_queue_count(set->queue) > most_left;
        const queued_page *done = page_queue_pop(set->queue, waits ? CULET_WAIT : CULET_POLL);
        if (!done)
            return CULET_OK;
        resident_page *own = residency_find(set, done->hierarchy, done->page);
        if (done->error.code != CULET_OK) {
            own->hierarchy->states[own->page].has_failed = true;
            drop_queue(s);
            vacate(s, own);
            return FAIL(s->ctx, done->error.code, "%s", done->error.message);
        }
        page_publish(s, own->hierarchy, own->page, place_of(own));
        own->has_arrived = true;
        set->changed = s->frame;
        set->arrived++;
    }
}
