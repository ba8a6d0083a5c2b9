#include "scene/page_bounds.h"

#include "scene/transform.h"

#include "shared/pages.h"

// Above the steepest slope, sqrt(4/3), of the distance that is_beyond() goes by.
#define SLOPE 1.16
#define MARGIN (1 + 0x1p-10)
#define ROUNDING 0x1p-20 // of a centre's coordinates

typedef struct box {
    vec3 low, high;
} box;

static box box_of(const culet_page_info *pages, uint32_t count)
{
    box all = {vec3_widen(pages->min), vec3_widen(pages->max)};
    for (const culet_page_info *p = pages + 1; p < pages + count; p++)
        all = (box){
            {MIN(all.low.x, p->min[0]), MIN(all.low.y, p->min[1]), MIN(all.low.z, p->min[2])},
            {MAX(all.high.x, p->max[0]), MAX(all.high.y, p->max[1]), MAX(all.high.z, p->max[2])}};
    return all;
}

static float clamped(double value)
{
    return (float)MIN(value, FLT_MAX);
}

static page_bounds bounds_of(box own, float error)
{
    vec3 center = vec3_scale(vec3_add(own.low, own.high), 0.5), extent = vec3_sub(own.high, center);
    float radius = clamped(SLOPE * vec3_fast_length(extent));
    return (page_bounds){narrow(center), narrow(extent), clamped(error), radius, .reach = radius};
}

static double distance_between(const page_bounds *a, const page_bounds *b)
{
    return vec3_fast_length(vec3_sub(widen(a->center), widen(b->center)));
}

static void enclose(page_bounds *outer, const page_bounds *inner)
{
    vec3 center = widen(inner->center);
    double rounding = ROUNDING * (fabs(center.x) + fabs(center.y) + fabs(center.z));
    double reach = (inner->reach + SLOPE * distance_between(outer, inner)) * MARGIN + rounding;
    outer->reach = MAX(outer->reach, clamped(reach));
    outer->inner_error = MAX(outer->inner_error, clamped(inner->error * MARGIN));
    outer->error = MAX(outer->error, outer->inner_error);
}

static void fit_mesh(const hierarchy *h, const page_record *pages, mesh_record *mesh)
{
    const page_bounds whole = bounds_of(box_of(h->desc.pages, h->desc.page_count), 0);
    double radius = 0;
    for (uint32_t i = 0; i < h->desc.page_count; i++)
        if (h->desc.pages[i].level == 0)
            radius = MAX(radius, distance_between(&whole, &pages[i].bounds) +
                                     vec3_fast_length(widen(pages[i].bounds.extent)));
    mesh->center = whole.center;
    mesh->extent = whole.extent;
    mesh->radius = clamped(MIN(radius, vec3_fast_length(widen(whole.extent))));
}

void page_bounds_fit(const hierarchy *h, page_record *pages, page_bounds *nodes, mesh_record *mesh)
{
    const culet_page_info *infos = h->desc.pages;
    uint32_t count = h->desc.page_count;
    for (uint32_t i = 0; i < count; i++)
        pages[i] =
            (page_record){bounds_of(box_of(infos + i, 1),
                                    infos[i].level < infos->level ? infos[i].error : FLT_MAX),
                          .clusters_and_level = infos[i].level << 8};
    for (uint32_t i = count; i-- > 0;)
        for (uint32_t k = 0; k < infos[i].parent_count; k++)
            enclose(&pages[hierarchy_parents(h, i)[k]].bounds, &pages[i].bounds);
    for (uint32_t i = 0; i < count; i++) {
        if (i % NODE_PAGES == 0)
            nodes[i / NODE_PAGES] = bounds_of(box_of(infos + i, MIN(NODE_PAGES, count - i)), 0);
        enclose(&nodes[i / NODE_PAGES], &pages[i].bounds);
    }
    fit_mesh(h, pages, mesh);
}
