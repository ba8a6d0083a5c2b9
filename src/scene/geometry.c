#include "scene/geometry.h"

#include "base/maths.h"
#include "scene/weld.h"

#include <float.h>

#define BAD_MESH(s, desc, format, ...)                                                             \
    FAIL((s)->ctx, CULET_ERROR_ARGUMENT, "mesh \"%s\": " format,                                   \
         (desc)->label ? (desc)->label : "", __VA_ARGS__)

static const table_kind table_of_range[RANGE_COUNT] = {
    [RANGE_VERTICES] = TABLE_POSITIONS,
    [RANGE_ATTRIBUTES] = TABLE_ATTRIBUTES,
    [RANGE_INDICES] = TABLE_INDICES,
    [RANGE_LEVELS] = TABLE_LEVELS,
};

// Level 0 is the full mesh. Its indices may be NULL.
static culet_level_desc level_desc(const culet_mesh_desc *desc, uint32_t level)
{
    if (level > 0)
        return desc->levels[level - 1];
    return (culet_level_desc){desc->indices, desc->indices ? desc->index_count : desc->vertex_count,
                              0};
}

static culet_result check_counts(scene *s, const culet_mesh_desc *desc, uint64_t *index_count)
{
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
        culet_level_desc level = level_desc(desc, i);
        if (level.index_count % 3)
            return BAD_MESH(s, desc, "level %u has %u corners, which are not whole triangles", i,
                            level.index_count);
        if (i > 0 && level.index_count && !level.indices)
            return BAD_MESH(s, desc, "level %u has no indices", i);
        if (i > 0 && !(isfinite(level.error) && level.error >= level_desc(desc, i - 1).error))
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
        culet_level_desc level = level_desc(desc, i);
        *scene_level(s, ranges[RANGE_LEVELS].first + i) =
            (level_record){row, row + to_welded, level.index_count, level.error};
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

// Folds the unit sphere onto a square, by way of an octahedron.
static uint32_t pack_normal(const float normal[3])
{
    float length = fabsf(normal[0]) + fabsf(normal[1]) + fabsf(normal[2]);
    if (!(length > 0 && isfinite(length)))
        return NO_NORMAL;
    float x = normal[0] / length;
    float y = normal[1] / length;
    float u = normal[2] < 0 ? copysignf(1 - fabsf(y), x) : x;
    float v = normal[2] < 0 ? copysignf(1 - fabsf(x), y) : y;
    return (uint32_t)(u * 32767 + 32768.5F) | (uint32_t)(v * 32767 + 32768.5F) << 16;
}

static uint32_t pack_unorm16(const float pair[2])
{
    uint32_t word = 0;
    for (int i = 0; i < 2; i++)
        word |= (uint32_t)((pair[i] > 0 ? MIN(pair[i], 1) : 0) * 65535 + 0.5F) << 16 * i;
    return word;
}

static uint32_t attributes_of(const culet_mesh_desc *desc)
{
    return (desc->normals ? ATTRIBUTE_NORMAL : 0) | (desc->colors ? ATTRIBUTE_COLOR : 0);
}

static void store_attributes(scene *s, const culet_mesh_desc *desc, size_t row)
{
    uint32_t *words = s->tables[TABLE_ATTRIBUTES].rows;
    for (size_t i = 0; i < desc->vertex_count; i++) {
        if (desc->normals)
            words[row++] = pack_normal(desc->normals + 3 * i);
        if (desc->colors) {
            words[row++] = pack_unorm16(desc->colors + 4 * i);
            words[row++] = pack_unorm16(desc->colors + 4 * i + 2);
        }
    }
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

static culet_result store(scene *s, const culet_mesh_desc *desc, const packed_attributes *packed,
                          index_array *welds, range *ranges, mesh_record *record)
{
    uint32_t attributes = packed ? packed->attributes : attributes_of(desc);
    uint64_t counts[RANGE_COUNT] = {
        [RANGE_VERTICES] = desc->vertex_count,
        [RANGE_ATTRIBUTES] = (uint64_t)desc->vertex_count * attribute_words(attributes),
        [RANGE_LEVELS] = desc->level_count + 1,
    };
    TRY(check_counts(s, desc, &counts[RANGE_INDICES]));
    TRY(weld_positions(s->ctx, desc->positions, desc->vertex_count, welds));
    counts[RANGE_INDICES] *= welds->count ? 2 : 1;
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        TRY(ranges_take(s->ctx, &s->ranges[kind], counts[kind], &ranges[kind]));
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        TRY(table_extend(s->gpu, &s->tables[table_of_range[kind]],
                         ranges[kind].first + ranges[kind].count));

    TRY(store_positions(s, desc, ranges[RANGE_VERTICES].first));
    TRY(store_levels(s, desc, welds, ranges));
    range words = ranges[RANGE_ATTRIBUTES];
    if (packed && words.count > 0)
        memcpy(TABLE_ROW(uint32_t, &s->tables[TABLE_ATTRIBUTES], words.first), packed->words,
               words.count * sizeof(uint32_t));
    else
        store_attributes(s, desc, words.first);
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        table_mark_range(&s->tables[table_of_range[kind]], ranges[kind].first, ranges[kind].count);

    *record = (mesh_record){
        .changed = (uint32_t)s->frame,
        .first_level = ranges[RANGE_LEVELS].first,
        .level_count = ranges[RANGE_LEVELS].count,
        .first_vertex = ranges[RANGE_VERTICES].first,
        .first_attribute = ranges[RANGE_ATTRIBUTES].first,
        .attributes = attributes,
        .attribute_words = attribute_words(attributes),
    };
    fit_bounds(s, desc, ranges[RANGE_INDICES], record);
    return CULET_OK;
}

culet_result geometry_store(scene *s, const culet_mesh_desc *desc, const packed_attributes *packed,
                            range ranges[RANGE_COUNT], mesh_record *record)
{
    memset(ranges, 0, RANGE_COUNT * sizeof *ranges);
    index_array welds = {0};
    culet_result result = store(s, desc, packed, &welds, ranges, record);
    ARRAY_FREE(s->ctx, &welds);
    if (result != CULET_OK)
        geometry_release(s, ranges);
    return result;
}

// A range can be filled again at once: its upload is ordered after the frames that still read it.
void geometry_release(scene *s, range ranges[RANGE_COUNT])
{
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        ranges_return(&s->ranges[kind], &ranges[kind]);
}
