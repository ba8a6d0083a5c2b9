#include "scene/page.h"

#include "scene/attributes.h"
#include "scene/clusters.h"
#include "scene/scene.h"
#include "scene/tangents.h"

_Static_assert((int)PAGE_CLUSTERS == CULET_PAGE_CLUSTERS, "culet.h gives the size");

#define BAD_PAGE(ctx, h, page, cause)                                                              \
    FAIL(ctx, CULET_ERROR_FORMAT, "mesh \"%s\": page %u has " cause, (h)->label, page)

uint32_t page_attributes(const hierarchy *h)
{
    static const float any = 0;
    const culet_hierarchy *has = &h->desc;
    return attributes_of(&(culet_mesh_desc){
        .normals = has->has_normals ? &any : NULL,
        .colors = has->has_colors ? &any : NULL,
        .tangents = has->has_tangents ? &any : NULL,
        .uvs = {has->has_uvs[0] ? &any : NULL, has->has_uvs[1] ? &any : NULL},
    });
}

uint32_t page_rows(const hierarchy *h, uint32_t page, range_kind kind)
{
    const culet_page_info *own = &h->desc.pages[page];
    if (kind == RANGE_ATTRIBUTES)
        return own->vertex_count * attribute_words(page_attributes(h));
    if (kind == RANGE_VERTICES)
        return own->vertex_count;
    return own->cluster_count * (kind == RANGE_INDICES ? 3 * CLUSTER_SIZE : 1);
}

page_target page_target_at(scene *s, page_place place)
{
    const table *attributes = &s->tables[TABLE_ATTRIBUTES];
    return (page_target){
        TABLE_ROW(float3, &s->tables[TABLE_POSITIONS], place.firsts[RANGE_VERTICES]),
        attributes->rows ? TABLE_ROW(uint32_t, attributes, place.firsts[RANGE_ATTRIBUTES]) : NULL,
        TABLE_ROW(uint32_t, &s->tables[TABLE_INDICES], place.firsts[RANGE_INDICES]),
        scene_cluster(s, place.firsts[RANGE_CLUSTERS]),
        place.firsts[RANGE_VERTICES],
    };
}

static bool is_parent_of(const hierarchy *h, uint32_t page, uint32_t child)
{
    for (uint32_t i = 0; child < h->desc.page_count && i < h->desc.pages[child].parent_count; i++)
        if (hierarchy_parents(h, child)[i] == page)
            return true;
    return false;
}

static culet_result check(context *ctx, const hierarchy *h, uint32_t page,
                          const culet_page *contents, uint32_t *index_count)
{
    const culet_page_info *own = &h->desc.pages[page];
    *index_count = 0;
    for (uint32_t i = 0; i < own->cluster_count; i++) {
        if (contents->triangle_counts[i] - 1U >= CLUSTER_SIZE)
            return BAD_PAGE(ctx, h, page, "a cluster that is empty or too large");
        if (own->level > 0 && !is_parent_of(h, page, contents->sources[i]))
            return BAD_PAGE(ctx, h, page, "a cluster whose source is not its child");
        *index_count += 3U * contents->triangle_counts[i];
    }
    for (uint32_t i = 0; i < *index_count; i++)
        if (contents->indices[i] >= own->vertex_count)
            return BAD_PAGE(ctx, h, page, "an index past its vertices");
    for (const float *p = contents->positions;
         p < contents->positions + (size_t)3 * own->vertex_count; p += 3)
        for (int i = 0; i < 3; i++)
            if (!(p[i] >= own->min[i] && p[i] <= own->max[i]))
                return BAD_PAGE(ctx, h, page, "a vertex outside its box");
    return CULET_OK;
}

static void store_clusters(const culet_page_info *own, const culet_page *contents,
                           page_target target)
{
    const uint32_t *from = contents->indices;
    for (uint32_t i = 0; i < own->cluster_count; i++) {
        uint32_t triangles = contents->triangle_counts[i];
        target.clusters[i] =
            (cluster_record){.first_triangle = i * CLUSTER_SIZE,
                             .triangle_count = triangles,
                             .source = own->level > 0 ? contents->sources[i] : NO_PAGE};
        clusters_fit(&target.clusters[i], from, contents->positions);
        for (uint32_t k = 0; k < 3 * CLUSTER_SIZE; k++)
            *target.indices++ = target.first_vertex + from[k < 3 * triangles ? k : 0];
        from += (size_t)3 * triangles;
    }
}

culet_result page_read(context *ctx, const hierarchy *h, uint32_t page, page_target target,
                       page_scratch *scratch)
{
    const culet_hierarchy *source = &h->desc;
    culet_page contents = {
        .positions = &target.positions->x,
        .normals = source->has_normals ? *scratch->normals : NULL,
        .colors = source->has_colors ? *scratch->colors : NULL,
        .tangents = source->has_tangents ? *scratch->tangents : NULL,
        .uvs = {source->has_uvs[0] ? *scratch->uvs[0] : NULL,
                source->has_uvs[1] ? *scratch->uvs[1] : NULL},
        .indices = scratch->indices,
    };
    culet_mesh_desc desc = {
        .positions = contents.positions,
        .normals = contents.normals,
        .colors = contents.colors,
        .tangents = contents.tangents,
        .uvs = {contents.uvs[0], contents.uvs[1]},
        .vertex_count = source->pages[page].vertex_count,
        .indices = contents.indices,
    };
    culet_error error = {.message = "a page cannot be read"};
    culet_result result = source->read(source->user, page, &contents, &error);
    if (result != CULET_OK)
        return FAIL(ctx, result, "%.*s", (int)sizeof error.message - 1, error.message);
    TRY(check(ctx, h, page, &contents, &desc.index_count));
    store_clusters(&source->pages[page], &contents, target);
    attributes_pack(&desc, target.attributes);
    bool derives = attributes_of(&desc) & TANGENTS_ARE_DERIVED;
    return derives ? tangents_derive(ctx, &desc, target.attributes) : CULET_OK;
}

void page_publish(scene *s, hierarchy *h, uint32_t page, page_place place)
{
    const culet_page_info *own = &h->desc.pages[page];
    page_record *record = scene_page(s, h->first_page + page);
    h->states[page].first_vertex = place.firsts[RANGE_VERTICES];
    record->first_index = place.firsts[RANGE_INDICES];
    record->first_attribute = place.firsts[RANGE_ATTRIBUTES] -
                              place.firsts[RANGE_VERTICES] * attribute_words(page_attributes(h));
    record->first_cluster = place.firsts[RANGE_CLUSTERS];
    record->clusters_and_level = own->cluster_count | own->level << 8;
    table_mark(&s->tables[TABLE_PAGES], h->first_page + page);
    for (range_kind kind = 0; kind < PAGE_RANGES; kind++)
        table_mark_range(geometry_table(s, kind), place.firsts[kind], page_rows(h, page, kind));
}

void page_withdraw(scene *s, const hierarchy *h, uint32_t page)
{
    page_record *record = scene_page(s, h->first_page + page);
    *record = (page_record){record->bounds, .clusters_and_level = h->desc.pages[page].level << 8};
    table_mark(&s->tables[TABLE_PAGES], h->first_page + page);
}
