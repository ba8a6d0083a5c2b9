#include "scene/streaming.h"

#include "base/maths.h"
#include "base/sort.h"
#include "scene/scene.h"

enum { RECENT_FRAMES = 8 }; // within which a page counts as in use, as views may take turns

// A page that is in use gives way only to one that is so much more urgent, lest two swap for ever.
#define URGENCY_MARGIN 4.0F

static uint32_t page_of(page_request request)
{
    return request.page & ~(uint32_t)PAGE_IS_ABSENT;
}

// NULL if the mesh has gone since, or the page is always there.
static hierarchy *hierarchy_of(const scene *s, page_request request)
{
    hierarchy *h = s->meshes.states.items[request.mesh].hierarchy;
    return h && h->stream_index && page_of(request) >= h->kept &&
                   page_of(request) < h->desc.page_count
               ? h
               : NULL;
}

culet_result streaming_hear(scene *s, uint64_t frame_id, const page_request *requests, size_t count,
                            uint32_t *missing)
{
    streaming *state = &s->streaming;
    TRY(ARRAY_RESERVE_MORE(s->ctx, &state->wanted, count));
    uint32_t absent = 0;
    for (size_t i = 0; i < count; i++) {
        page_request own = requests[i];
        const hierarchy *h = hierarchy_of(s, own);
        if (!h)
            continue;
        absent += (own.page & PAGE_IS_ABSENT) != 0;
        resident_page *resident = residency_find(&s->residency, h, page_of(own));
        if (resident) {
            resident->used = MAX(resident->used, (uint32_t)frame_id);
            resident->urgency = own.urgency;
        } else {
            ARRAY_NEXT(&state->wanted) = own;
        }
    }
    // A shadow map that was kept asks for nothing, though it may have lacked pages. So maps are
    // drawn again after a frame that lacked any, and the frames in between take over its count.
    if (absent > 0)
        s->residency.changed = s->frame;
    if (absent > 0 || s->residency.changed <= frame_id)
        state->missing = absent;
    *missing += state->missing;
    state->heard = MAX(state->heard, (uint32_t)frame_id);
    return CULET_OK;
}

// ---- Making room --------------------------------------------------------------------------------

// The residents in the order in which they should go: the longest unused, then the least urgent.
typedef struct victims {
    key_array keys;
    size_t next;
    bool are_listed;
} victims;

static bool is_in_use(const scene *s, const resident_page *own)
{
    return own->used + RECENT_FRAMES > s->streaming.heard;
}

static culet_result list_victims(scene *s, victims *list)
{
    const residency *set = &s->residency;
    TRY(ARRAY_RESERVE(s->ctx, &list->keys, set->pages.count));
    list->keys.count = list->next = 0;
    list->are_listed = true;
    for (size_t i = 0; i < set->pages.count; i++) {
        const resident_page *own = &set->pages.items[i];
        if (!own->hierarchy || own->children > 0)
            continue;
        uint32_t rank = is_in_use(s, own) ? 1U << 31 | asuint(own->urgency) : own->used & INT32_MAX;
        ARRAY_NEXT(&list->keys) = (uint64_t)rank << 32 | i;
    }
    return sort_keys(s->ctx, &list->keys, 32);
}

// Spares the pages of the latest search. CULET_NOT_READY if none is left that should go.
static culet_result evict_one(scene *s, victims *list, float urgency)
{
    if (residency_holds_all(&s->residency)) // then searches pass over meshes that are whole
        return CULET_NOT_READY;
    if (!list->are_listed)
        TRY(list_victims(s, list));
    for (; list->next < list->keys.count; list->next++) {
        resident_page *own = &s->residency.pages.items[(uint32_t)list->keys.items[list->next]];
        if (!own->hierarchy || !own->has_arrived || own->children > 0 ||
            own->hierarchy->states[own->page].stamp == s->streaming.stamp)
            continue;
        if (is_in_use(s, own) && own->urgency * URGENCY_MARGIN > urgency)
            break;
        residency_evict(s, own);
        return CULET_OK;
    }
    return CULET_NOT_READY;
}

static culet_result load(scene *s, victims *list, hierarchy *h, page_request request)
{
    culet_result result;
    while ((result = residency_load(s, h, page_of(request), request.urgency)) == CULET_NOT_READY)
        TRY(evict_one(s, list, request.urgency));
    return result;
}

// ---- Lists of pages -----------------------------------------------------------------------------

void streaming_begin_search(scene *s)
{
    s->streaming.stamp++;
}

culet_result streaming_add(scene *s, request_list *list, hierarchy *h, uint32_t page, float urgency)
{
    if (page < h->kept || h->states[page].stamp == s->streaming.stamp)
        return CULET_OK;
    h->states[page].stamp = s->streaming.stamp;
    for (uint32_t i = 0; i < h->desc.pages[page].parent_count; i++)
        TRY(streaming_add(s, list, h, hierarchy_parents(h, page)[i], urgency));
    TRY(ARRAY_RESERVE_MORE(s->ctx, list, 1));
    uint32_t absent =
        clusters_of_page(scene_page(s, h->first_page + page)->clusters_and_level) == 0;
    ARRAY_NEXT(list) = (page_request){h->slot, page | absent * PAGE_IS_ABSENT, urgency};
    return CULET_OK;
}

// Whether it is absent, and neither it nor an ancestor has failed to be read.
static bool is_worth_loading(const hierarchy *h, uint32_t page)
{
    const uint32_t *parents = hierarchy_parents(h, page);
    for (uint32_t i = 0; i < h->desc.pages[page].parent_count; i++)
        if (parents[i] >= h->kept && !h->states[parents[i]].residence)
            return false;
    return !h->states[page].residence && !h->states[page].has_failed;
}

static bool is_queue_full(const scene *s)
{
    return page_queue_count(s->residency.queue) == PAGE_QUEUE_ROOM;
}

// ---- For views that do not wait -----------------------------------------------------------------

typedef struct workspace {
    key_array order;
    request_list pages;
    victims victims;
} workspace;

static culet_result start_wanted(scene *s, workspace *work)
{
    const request_list *wanted = &s->streaming.wanted;
    TRY(ARRAY_RESERVE(s->ctx, &work->order, wanted->count));
    for (size_t i = 0; i < wanted->count; i++)
        ARRAY_NEXT(&work->order) = (uint64_t)~asuint(wanted->items[i].urgency) << 32 | i;
    TRY(sort_keys(s->ctx, &work->order, 32));

    streaming_begin_search(s);
    for (size_t i = 0; i < wanted->count; i++) {
        page_request next = wanted->items[(uint32_t)work->order.items[i]];
        hierarchy *h = hierarchy_of(s, next);
        work->pages.count = 0;
        if (h)
            TRY(streaming_add(s, &work->pages, h, page_of(next), next.urgency));
        for (size_t k = 0; k < work->pages.count; k++)
            if (is_worth_loading(h, page_of(work->pages.items[k])))
                TRY(is_queue_full(s) ? CULET_NOT_READY
                                     : load(s, &work->victims, h, work->pages.items[k]));
    }
    return CULET_OK;
}

culet_result streaming_advance(scene *s)
{
    TRY(residency_receive(s, PAGE_QUEUE_ROOM));
    workspace work = {0};
    culet_result result = s->streaming.wanted.count > 0 ? start_wanted(s, &work) : CULET_OK;
    s->streaming.wanted.count = 0;
    ARRAY_FREE(s->ctx, &work.order);
    ARRAY_FREE(s->ctx, &work.pages);
    ARRAY_FREE(s->ctx, &work.victims.keys);
    return result == CULET_NOT_READY ? CULET_OK : result;
}

// ---- For views that wait ------------------------------------------------------------------------

// A page that has gone may have been the last child of another.
static culet_result load_at_any_cost(scene *s, victims *list, hierarchy *h, page_request request)
{
    request.urgency = INFINITY;
    for (uint64_t before = UINT64_MAX;; list->are_listed = false) {
        culet_result result = load(s, list, h, request);
        if (result != CULET_NOT_READY || residency_bytes(s) == before)
            return result;
        before = residency_bytes(s);
        TRY(residency_receive(s, 0));
    }
}

static culet_result load_all(scene *s, const request_list *list, victims *others)
{
    for (size_t i = 0; i < list->count; i++) {
        page_request own = list->items[i];
        hierarchy *h = hierarchy_of(s, own);
        bool is_absent = !h->states[page_of(own)].residence;
        if (is_absent && is_queue_full(s))
            TRY(residency_receive(s, PAGE_QUEUE_ROOM / 2));
        if (is_absent)
            TRY(load_at_any_cost(s, others, h, own));
        resident_page *resident = residency_find(&s->residency, h, page_of(own));
        resident->used = (uint32_t)s->frame;
        resident->urgency = own.urgency;
    }
    return residency_receive(s, 0);
}

// For when the room that is left lies in pieces.
static void evict_all(scene *s)
{
    const residency *set = &s->residency;
    for (size_t i = 0; i < set->meshes.count; i++) {
        const hierarchy *h = set->meshes.items[i];
        for (uint32_t page = h->desc.page_count; h->present > 0 && page-- > 0;)
            if (h->states[page].residence)
                residency_evict(s, residency_find(set, h, page));
    }
}

// Where all fits, a few pages more come with each frame, until nothing is left to search for.
static culet_result read_ahead(scene *s)
{
    streaming *state = &s->streaming;
    const residency *set = &s->residency;
    for (size_t seen = 0; seen < set->meshes.count; seen++, state->next_mesh++) {
        hierarchy *h = set->meshes.items[state->next_mesh % set->meshes.count];
        for (uint32_t page = h->kept; !hierarchy_is_whole(h) && page < h->desc.page_count; page++) {
            if (is_queue_full(s))
                return CULET_OK;
            if (is_worth_loading(h, page))
                TRY(residency_load(s, h, page, 0));
        }
    }
    return CULET_OK;
}

culet_result streaming_require(scene *s, const request_list *list, uint64_t *budget)
{
    uint64_t rows[PAGE_RANGES] = {0};
    bool fits = true;
    for (const page_request *own = list->items; own < list->items + list->count; own++)
        for (range_kind kind = 0; kind < PAGE_RANGES; kind++) {
            rows[kind] += ranges_cost(page_rows(hierarchy_of(s, *own), page_of(*own), kind));
            fits &= rows[kind] <= s->residency.room[kind];
        }
    *budget = residency_budget_for(s, rows);

    s->streaming.heard = (uint32_t)s->frame;
    victims others = {0};
    culet_result result = fits ? load_all(s, list, &others) : CULET_NOT_READY;
    if (fits && result == CULET_NOT_READY && !residency_holds_all(&s->residency)) {
        evict_all(s);
        result = load_all(s, list, &others);
    }
    ARRAY_FREE(s->ctx, &others.keys);
    if (result != CULET_OK || !residency_holds_all(&s->residency))
        return result;
    result = read_ahead(s);
    return result == CULET_NOT_READY ? CULET_OK : result;
}
