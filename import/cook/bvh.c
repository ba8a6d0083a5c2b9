#include "cook/bvh.h"

#include "cook/sort.h"

bool cook_sort_triangles(uint32_t *sorted, const uint32_t *indices, uint32_t index_count,
                         const cook_point *points, uint32_t run, import_arena *memory)
{
    uint32_t count = index_count / 3;
    cook_item *items = import_arena_alloc(memory, count, sizeof *items);
    if (!items)
        return false;
    const uint32_t *corners = indices;
    for (uint32_t i = 0; i < count; i++, corners += 3)
        items[i] =
            (cook_item){middle_of(points[corners[0]], points[corners[1]], points[corners[2]]), i};
    cook_sort_in_runs(items, count, run);
    for (uint32_t i = 0; i < index_count; i++)
        sorted[i] = indices[3 * items[i / 3].number + i % 3];
    return true;
}

static cook_box unite(cook_box a, cook_box b)
{
    return (cook_box){lowest(a.min, b.min), highest(a.max, b.max)};
}

static bool add_tier(cook_bvh *bvh, import_arena *memory)
{
    const cook_box *below = bvh->boxes[bvh->top];
    uint32_t below_count = bvh->counts[bvh->top++];
    uint32_t count = bvh->counts[bvh->top] =
        (below_count + COOK_BVH_BRANCHES - 1) / COOK_BVH_BRANCHES;
    cook_box *boxes = bvh->boxes[bvh->top] = import_arena_alloc(memory, count, sizeof *boxes);
    for (uint32_t i = 0; boxes && i < below_count; i++)
        boxes[i / COOK_BVH_BRANCHES] =
            i % COOK_BVH_BRANCHES ? unite(boxes[i / COOK_BVH_BRANCHES], below[i]) : below[i];
    return boxes != NULL;
}

bool cook_bvh_build_in_order(cook_bvh *bvh, const cook_point *points, const uint32_t *indices,
                             uint32_t index_count, import_arena *memory)
{
    uint32_t count = index_count / 3;
    cook_box *boxes = import_arena_alloc(memory, count, sizeof *boxes);
    if (!boxes)
        return false;
    const uint32_t *v = indices;
    for (uint32_t i = 0; i < count; i++, v += 3)
        boxes[i] = widen(widen((cook_box){points[v[0]], points[v[0]]}, points[v[1]]), points[v[2]]);
    *bvh = (cook_bvh){.points = points, .indices = indices, .boxes = {boxes}, .counts = {count}};
    while (bvh->counts[bvh->top] > 1)
        if (!add_tier(bvh, memory))
            return false;
    return true;
}

bool cook_bvh_build(cook_bvh *bvh, const cook_point *points, const uint32_t *indices,
                    uint32_t index_count, import_arena *memory)
{
    uint32_t *sorted = import_arena_alloc(memory, index_count, sizeof *sorted);
    return sorted &&
           cook_sort_triangles(sorted, indices, index_count, points, COOK_BVH_BRANCHES, memory) &&
           cook_bvh_build_in_order(bvh, points, sorted, index_count, memory);
}

bool cook_bvh_list_corners(cook_bvh *bvh, const uint32_t *welded, uint32_t point_count,
                           import_arena *memory)
{
    bool *listed = import_arena_alloc(memory, point_count, sizeof *listed);
    bvh->corners = import_arena_alloc(memory, point_count, sizeof *bvh->corners);
    if (!listed || !bvh->corners)
        return false;
    for (uint32_t i = 0; i < 3 * bvh->counts[0]; i++) {
        uint32_t point = welded[bvh->indices[i]];
        if (!listed[point])
            bvh->corners[bvh->corner_count++] = bvh->points[point];
        listed[point] = true;
    }
    return true;
}
