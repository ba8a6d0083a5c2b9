// A mesh that is made of pages. See shared/pages.h.
#ifndef CULET_SCENE_HIERARCHY_H
#define CULET_SCENE_HIERARCHY_H

#include "base/label.h"
#include "scene/geometry.h"

typedef struct page_state {
    uint32_t first_parent;
    uint32_t first_vertex; // while it is in memory
    uint32_t residence;    // of a page that streams: see residency.h
    uint32_t stamp;        // of the latest search that came by
    bool has_failed;       // so only a view that waits for it tries again
} page_state;

typedef struct hierarchy {
    culet_hierarchy desc; // with arrays of its own; it can no longer read unless it streams
    char label[LABEL_BYTES];
    page_state *states;
    uint32_t slot, first_page;
    uint32_t kept;         // so many of its first pages are always in memory
    uint64_t fixed_bytes;  // of those, and of the records of all
    uint32_t stream_index; // its place in residency::meshes, plus 1
    uint32_t present;      // of the other pages, on their way included
} hierarchy;

// As geometry_store(). With `present`, as for a capture, it reads just those pages, and no more
// later.
culet_result hierarchy_store(scene *s, const culet_mesh_desc *desc, const uint8_t *present,
                             geometry *stored);

// NULL is allowed.
void hierarchy_free(context *ctx, hierarchy *h);

static inline bool hierarchy_is_whole(const hierarchy *h)
{
    return h->kept + h->present == h->desc.page_count;
}

static inline const uint32_t *hierarchy_parents(const hierarchy *h, uint32_t page)
{
    return h->desc.parents + h->states[page].first_parent;
}

#endif
