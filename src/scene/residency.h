// The pages that stream, and the memory that they share. They lie in the tables of all geometry,
// each of which is longer by its part of the budget. A page is in memory only while its parents
// are.
#ifndef CULET_SCENE_RESIDENCY_H
#define CULET_SCENE_RESIDENCY_H

#include "scene/page_queue.h"

// A page that is in memory, or on its way. Its page_state::residence is its index plus 1.
typedef struct resident_page {
    hierarchy *hierarchy; // NULL if this place is vacant
    uint32_t page;
    uint32_t children; // that are residents
    uint32_t used;     // the latest frame that wanted it
    float urgency;     // then
    bool has_arrived;
    range ranges[PAGE_RANGES];
} resident_page;

typedef struct residency {
    uint64_t budget, fixed_bytes;
    ARRAY(hierarchy *) meshes;
    uint64_t all_rows[PAGE_RANGES];                 // of all pages that stream
    uint64_t room[PAGE_RANGES], taken[PAGE_RANGES]; // for residents, and by them
    ARRAY(resident_page) pages;
    index_array vacancies;
    page_queue *queue;
    uint64_t changed; // the latest frame for which a page came or went
    uint32_t arrived; // for the next frame
} residency;

// A table of geometry may grow only by this, as threads may be writing to it.
culet_result residency_extend(scene *s, range_kind kind, size_t count);

// Each does nothing for a mesh that does not stream. Adding follows reserving, and cannot fail.
culet_result residency_reserve(scene *s, const hierarchy *h);
void residency_add(scene *s, hierarchy *h);
void residency_remove(scene *s, hierarchy *h);

// Shares out the budget, and gives the tables their room.
culet_result residency_seal(scene *s);
void residency_free(scene *s);

// Whether no page need ever go.
bool residency_holds_all(const residency *set);

// The least budget that has room for so many rows, and what is in use.
uint64_t residency_budget_for(scene *s, const uint64_t rows[PAGE_RANGES]);
uint64_t residency_bytes(scene *s);

// NULL for a page that is absent, or always there.
static inline resident_page *residency_find(const residency *set, const hierarchy *h, uint32_t page)
{
    return h->states[page].residence ? &set->pages.items[h->states[page].residence - 1] : NULL;
}

// Starts reading an absent page whose parents are all there or on their way. CULET_NOT_READY if
// there is no room. The queue must have some.
culet_result residency_load(scene *s, hierarchy *h, uint32_t page, float urgency);

// Of a page that has arrived and has no children.
void residency_evict(scene *s, resident_page *page);

// Publishes the pages that have been read, having waited until at most `most_left` are on their
// way. If one has failed, that is the result, and the rest are dropped.
culet_result residency_receive(scene *s, uint32_t most_left);

#endif
