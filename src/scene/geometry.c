#include "scene/geometry.h"

#include "base/maths.h"
#include "scene/attributes.h"
#include "scene/clusters.h"
#include "scene/deformation.h"
#include "scene/scene.h"
#include "scene/tangents.h"
#include "scene/weld.h"

#include <float.h>

#define BAD_MESH(s, desc, format, ...)                                                             \
    FAIL((s)->ctx, CULET_ERROR_ARGUMENT, "mesh \"%s\": " format,                                   \
         (desc)->label ? (desc)->label : "", __VA_ARGS__)

static const table_kind table_of_range[RANGE_COUNT] = {
    [RANGE_VERTICES] = TABLE_POSITIONS, [RANGE_ATTRIBUTES] = TABLE_ATTRIBUTES,
    [RANGE_INDICES] = TABLE_INDICES,    [RANGE_LEVELS] = TABLE_LEVELS,
    [RANGE_CLUSTERS] = TABLE_CLUSTERS,  [RANGE_DEFORMATION] = TABLE_DEFORMATIONS,
    [RANGE_PAGES] = TABLE_PAGES,        [RANGE_NODES] = TABLE_NODES,
};

table *geometry_table(scene *s, range_kind kind)
{
    return &s->tables[table_of_range[kind]];
}

culet_result geometry_take(scene *s, const uint64_t counts[RANGE_COUNT], range ranges[RANGE_COUNT])
{
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        TRY(ranges_take(s->ctx, &s->meshes.ranges[kind], counts[kind], &ranges[kind]));
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        TRY(residency_extend(s, kind, ranges[kind].first + ranges[kind].count));
    return CULET_OK;
}

culet_level_desc geometry_level(const culet_mesh_desc *desc, uint32_t level)
{
    if (level > 0)
        return desc->levels[level - 1];
    return (culet_level_desc){desc->indices, desc->indices ? desc->index_count : desc->vertex_count,
                              0};
}

static culet_result check_counts(scene *s, const culet_mesh_desc *desc, uint64_t *index_count)
{
    if ((unsigned)desc->topology > CULET_POINTS)
        return BAD_MESH(s, desc, "there is no topology %d", (int)desc->topology);
    if (desc->vertex_count && !desc->positions)
        return BAD_MESH(s, desc, "vertex_count is %u but positions is NULL", desc->vertex_count);
    if (desc->index_count && !desc->indices)
        return BAD_MESH(s, desc, "index_count is %u but indices is NULL", desc->index_count);
    if (desc->level_count && !desc->levels)
        return BAD_MESH(s, desc, "level_count is %u but levels is NULL", desc->level_count);
    if (desc->level_count >= CULET_MAX_LEVELS)
        return BAD_MESH(s, desc, "level_count is %u, and at most %d levels follow the full mesh",
                        desc->level_count, CULET_MAX_LEVELS - 1);

    *index_count = 0;
    for (uint32_t i = 0; i <= desc->level_count; i++) {
        culet_level_desc level = geometry_level(desc, i);
        if (level.index_count % corners_of(desc->topology))
            return BAD_MESH(s, desc,
                            "level %u has %u corners, which are not whole triangles or lines", i,
                            level.index_count);
        if (i > 0 && level.index_count && !level.indices)
            return BAD_MESH(s, desc, "level %u has no indices", i);
        if (i > 0 && !(isfinite(level.error) && level.error >= geometry_level(desc, i - 1).error))
            return BAD_MESH(s, desc, "the error of level %u is not finite, or below the last", i);
        *index_count += level.index_count;
    }
    if (desc->vertex_count > CULET_MAX_VERTICES || *index_count > CULET_MAX_INDICES)
        return FAIL(s->ctx, CULET_ERROR_LIMIT,
                    "mesh \"%s\" is past the limit of %d vertices or %d indices",
                    desc->label ? desc->label : "", CULET_MAX_VERTICES, CULET_MAX_INDICES);
    return CULET_OK;
}

static culet_result store_levels(scene *s, const culet_mesh_desc *desc, const index_array *welds,
                                 const range *ranges)
{
    uint32_t *indices = s->tables[TABLE_INDICES].rows;
    uint32_t row = ranges[RANGE_INDICES].first;
    uint32_t to_welded = welds->count ? ranges[RANGE_INDICES].count / 2 : 0;
    for (uint32_t i = 0; i <= desc->level_count; i++) {
        culet_level_desc level = geometry_level(desc, i);
        *scene_level(s, ranges[RANGE_LEVELS].first + i) =
            (level_record){row, row + to_welded, level.index_count, level.error, 0, 0, 0};
        for (uint32_t k = 0; k < level.index_count; k++, row++) {
            uint32_t index = level.indices ? level.indices[k] : k;
            if (index >= desc->vertex_count)
                return BAD_MESH(s, desc, "index %u of level %u is %u, and there are %u vertices", k,
                                i, index, desc->vertex_count);
            indices[row] = index;
            if (to_welded)
                indices[row + to_welded] = welds->items[index];
        }
    }
    return CULET_OK;
}

static culet_result store_positions(scene *s, const culet_mesh_desc *desc, uint32_t first)
{
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        const float *p = desc->positions + (size_t)3 * i;
        if (!isfinite(p[0]) || !isfinite(p[1]) || !isfinite(p[2]))
            return BAD_MESH(s, desc, "the position of vertex %u is not finite", i);
        *TABLE_ROW(float3, &s->tables[TABLE_POSITIONS], first + i) = (float3){p[0], p[1], p[2]};
    }
    return CULET_OK;
}

// Of the vertices that triangles use: meshes often share one array of them.
static void fit_bounds(const scene *s, const culet_mesh_desc *desc, range used, mesh_record *record)
{
    if (used.count == 0)
        return;
    const uint32_t *indices = TABLE_ROW(uint32_t, &s->tables[TABLE_INDICES], used.first);
    float low[3] = {FLT_MAX, FLT_MAX, FLT_MAX};
    float high[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (uint32_t i = 0; i < used.count; i++) {
        const float *p = desc->positions + (size_t)3 * indices[i];
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = MIN(low[axis], p[axis]);
            high[axis] = MAX(high[axis], p[axis]);
        }
    }
    float3 c = {low[0] / 2 + high[0] / 2, low[1] / 2 + high[1] / 2, low[2] / 2 + high[2] / 2};
    record->center = c;
    record->extent =
        (float3){high[0] / 2 - low[0] / 2, high[1] / 2 - low[1] / 2, high[2] / 2 - low[2] / 2};

    double farthest = 0;
    for (uint32_t i = 0; i < used.count; i++) {
        const float *p = desc->positions + (size_t)3 * indices[i];
        vec3 offset = {(double)p[0] - c.x, (double)p[1] - c.y, (double)p[2] - c.z};
        farthest = MAX(farthest, vec3_dot(offset, offset));
    }
    record->radius = (float)fmin(sqrt(farthest), FLT_MAX);
}

static culet_result take_ranges(scene *s, const culet_mesh_desc *desc, uint32_t attributes,
                                index_array *welds, geometry *g)
{
    uint64_t counts[RANGE_COUNT] = {
        [RANGE_VERTICES] = desc->vertex_count,
        [RANGE_ATTRIBUTES] = (uint64_t)desc->vertex_count * attribute_words(attributes),
        [RANGE_LEVELS] = desc->level_count + 1,
        [RANGE_DEFORMATION] = deformation_lay_out(&g->deformation, 0),
    };
    TRY(check_counts(s, desc, &counts[RANGE_INDICES]));
    if (!deforms(&g->deformation)) // else vertices that meet at rest may part
        TRY(weld_positions(s->ctx, desc->positions, desc->vertex_count, welds));
    TRY(clusters_count(s->ctx, desc, deforms(&g->deformation), &counts[RANGE_CLUSTERS]));
    counts[RANGE_INDICES] *= welds->count ? 2 : 1;
    TRY(geometry_take(s, counts, g->ranges));
    deformation_lay_out(&g->deformation, g->ranges[RANGE_DEFORMATION].first);
    return CULET_OK;
}

static culet_result store(scene *s, const culet_mesh_desc *desc, index_array *welds, geometry *g)
{
    const range *ranges = g->ranges;
    uint32_t attributes = attributes_of(desc);
    TRY(deformation_count(s->ctx, desc, &g->deformation));
    TRY(take_ranges(s, desc, attributes, welds, g));
    TRY(store_positions(s, desc, ranges[RANGE_VERTICES].first));
    TRY(store_levels(s, desc, welds, ranges));
    uint32_t *packed = NULL;
    if (ranges[RANGE_ATTRIBUTES].count > 0) {
        packed = TABLE_ROW(uint32_t, &s->tables[TABLE_ATTRIBUTES], ranges[RANGE_ATTRIBUTES].first);
        attributes_pack(desc, packed);
        if (attributes & TANGENTS_ARE_DERIVED)
            TRY(tangents_derive(s->ctx, desc, packed));
    }
    if (ranges[RANGE_CLUSTERS].count > 0)
        clusters_store(s, desc, deforms(&g->deformation),
                       scene_level(s, ranges[RANGE_LEVELS].first), ranges[RANGE_CLUSTERS].first);

    g->record = (mesh_record){
        .changed = (uint32_t)s->frame,
        .first_level = ranges[RANGE_LEVELS].first,
        .level_count = ranges[RANGE_LEVELS].count,
        .first_vertex = ranges[RANGE_VERTICES].first,
        .first_attribute = ranges[RANGE_ATTRIBUTES].first,
        .attributes = attributes,
        .attribute_words = attribute_words(attributes),
        .corners = corners_of(desc->topology),
    };
    if (deforms(&g->deformation)) {
        TRY(deformation_store(s, &g->deformation, desc, packed));
        deformation_fit_bounds(s, &g->deformation, &g->record);
    } else {
        fit_bounds(s, desc, ranges[RANGE_INDICES], &g->record);
    }
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        table_mark_range(geometry_table(s, kind), ranges[kind].first, ranges[kind].count);
    return CULET_OK;
}

culet_result geometry_store(scene *s, const culet_mesh_desc *desc, geometry *stored)
{
    *stored = (geometry){0};
    index_array welds = {0};
    culet_result result = store(s, desc, &welds, stored);
    ARRAY_FREE(s->ctx, &welds);
    if (result != CULET_OK)
        geometry_release(s, stored->ranges);
    return result;
}

// A range can be filled again at once: its upload is ordered after the frames that still read it.
void geometry_release(scene *s, range ranges[RANGE_COUNT])
{
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        ranges_return(&s->meshes.ranges[kind], &ranges[kind]);
}
