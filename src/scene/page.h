// Reads one page of a hierarchy, checks it and packs it into the scene's tables.
#ifndef CULET_SCENE_PAGE_H
#define CULET_SCENE_PAGE_H

#include "scene/hierarchy.h"

typedef struct page_place {
    uint32_t firsts[PAGE_RANGES];
} page_place;

// The same, for a thread that must not look at the scene.
typedef struct page_target {
    float3 *positions;
    uint32_t *attributes, *indices;
    cluster_record *clusters;
    uint32_t first_vertex;
} page_target;

typedef struct page_scratch {
    float normals[CULET_PAGE_VERTICES][3], colors[CULET_PAGE_VERTICES][4];
    float tangents[CULET_PAGE_VERTICES][4], uvs[2][CULET_PAGE_VERTICES][2];
    uint32_t indices[3 * CULET_PAGE_TRIANGLES];
} page_scratch;

uint32_t page_attributes(const hierarchy *h);
uint32_t page_rows(const hierarchy *h, uint32_t page, range_kind kind);

// Valid until a table grows.
page_target page_target_at(scene *s, page_place place);

culet_result page_read(context *ctx, const hierarchy *h, uint32_t page, page_target target,
                       page_scratch *scratch);

// Has the next frame draw a page that has been read, or cease to.
void page_publish(scene *s, hierarchy *h, uint32_t page, page_place place);
void page_withdraw(scene *s, const hierarchy *h, uint32_t page);

#endif
