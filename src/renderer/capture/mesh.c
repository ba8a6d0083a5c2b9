#include "renderer/capture/mesh.h"

#include "scene/deformation.h"
#include "scene/morphs.h"

#include <stdlib.h>

// NULL if the table is empty.
static const void *row_of(const scene *s, table_kind kind, size_t row)
{
    const table *t = &s->tables[kind];
    return t->rows ? (const char *)t->rows + row * t->stride : NULL;
}

// The scene's encodings are the format's. Should they part, convert them here.
static strided attribute_of(const scene *s, const mesh_record *mesh, uint32_t attribute)
{
    size_t row = mesh->first_attribute + attribute_offset(mesh->attributes, attribute);
    return (strided){mesh->attributes & attribute ? row_of(s, TABLE_ATTRIBUTES, row) : NULL,
                     mesh->attribute_words * sizeof(uint32_t)};
}

static strided deformation_at(const scene *s, size_t row, size_t stride)
{
    return (strided){row_of(s, TABLE_DEFORMATIONS, row), stride * sizeof(uint32_t)};
}

static culet_result write_targets(stream *out, const scene *s, const captured_mesh *mesh,
                                  const deformation_layout *layout)
{
    if (layout->target_count == 0)
        return out->failure;
    uint32_t *counts =
        memory_zeroed(s->ctx, (size_t)layout->target_count + layout->delta_count, sizeof *counts);
    if (!counts)
        return CULET_ERROR_MEMORY;
    uint32_t *vertices = counts + layout->target_count;
    morphs_list(s, layout, counts, vertices);
    size_t words = layout->delta_words;
    for (size_t i = 0, first = 0; i < layout->target_count; first += counts[i++]) {
        captured_target target = {counts[i], .vertices = vertices + first};
        strided *const parts[] = {&target.positions, &target.normals, &target.tangents};
        for (size_t k = 0; k < COUNT_OF(parts) && 3 * k < words; k++)
            *parts[k] = deformation_at(s, layout->deltas + first * words + 3 * k, words);
        stream_target(out, mesh, &target);
    }
    memory_free(s->ctx, counts);
    return out->failure;
}

culet_result capture_write_mesh(stream *out, const scene *s, uint32_t slot)
{
    const mesh_state *state = &s->meshes.states.items[slot];
    const mesh_record *record = scene_mesh(s, slot);
    const deformation_layout *layout = &state->deformation;
    captured_mesh mesh = {
        .label = state->label,
        .topology = (culet_topology)(3 - record->corners),
        .vertex_count = state->ranges[RANGE_VERTICES].count,
        .positions = row_of(s, TABLE_POSITIONS, record->first_vertex),
        .normals = attribute_of(s, record, ATTRIBUTE_NORMAL),
        .tangents = attribute_of(s, record,
                                 record->attributes & TANGENTS_ARE_DERIVED ? 0 : ATTRIBUTE_TANGENT),
        .colors = attribute_of(s, record, ATTRIBUTE_COLOR),
        .uvs = {attribute_of(s, record, ATTRIBUTE_UV0), attribute_of(s, record, ATTRIBUTE_UV1)},
        .level_count = record->level_count,
        .joint_count = layout->joint_count,
        .influences = layout->influence_count,
        .joints = deformation_at(s, layout->influences, INFLUENCE_WORDS),
        .weights = deformation_at(s, layout->influences + 1, INFLUENCE_WORDS),
        .joint_pose = row_of(s, TABLE_DEFORMATIONS, layout->joints),
        .target_count = layout->target_count,
        .target_weights = row_of(s, TABLE_DEFORMATIONS, layout->weights),
    };
    for (uint32_t i = 0; i < record->level_count; i++) {
        const level_record *level = scene_level(s, record->first_level + i);
        mesh.levels[i] = (culet_level_desc){row_of(s, TABLE_INDICES, level->first_index),
                                            level->index_count, level->error};
    }
    stream_mesh(out, &mesh);
    return write_targets(out, s, &mesh, layout);
}

culet_result capture_write_clusters(stream *out, const scene *s, uint32_t slot)
{
    const mesh_state *state = &s->meshes.states.items[slot];
    range rows = state->has_given_clusters ? state->ranges[RANGE_CLUSTERS] : (range){0};
    byte_array sizes = {0};
    TRY(ARRAY_RESERVE(s->ctx, &sizes, rows.count));
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++)
        if (scene_cluster(s, row)->triangle_count > 0)
            ARRAY_NEXT(&sizes) = (unsigned char)scene_cluster(s, row)->triangle_count;
    stream_clusters(out, &(captured_clusters){(uint32_t)sizes.count, sizes.items});
    ARRAY_FREE(s->ctx, &sizes);
    return out->failure;
}

// What a desc points to and the file does not hold as such.
typedef struct decoded {
    ARRAY(float) normals, tangents, colors;
    ARRAY(culet_morph_target) targets;
} decoded;

// A point of the octahedron in whole numbers, so that packing it again gives the same halves.
static void decode_direction(int x, int y, float direction[3])
{
    if (y == 0)
        return;
    x -= 32768;
    y -= 32768;
    int z = 32767 - abs(x) - abs(y);
    direction[0] = z < 0 ? copysignf((float)(32767 - abs(y)), (float)x) : (float)x;
    direction[1] = z < 0 ? copysignf((float)(32767 - abs(x)), (float)y) : (float)y;
    direction[2] = (float)z;
}

static culet_result decode_attributes(context *ctx, const captured_mesh *mesh, decoded *d)
{
    size_t count = mesh->vertex_count;
    const uint16_t *normals = mesh->normals.items;
    const uint16_t *tangents = mesh->tangents.items;
    const uint16_t *colors = mesh->colors.items;
    TRY(ARRAY_EXTEND(ctx, &d->normals, normals ? 3 * count : 0));
    TRY(ARRAY_EXTEND(ctx, &d->tangents, tangents ? 4 * count : 0));
    TRY(ARRAY_EXTEND(ctx, &d->colors, colors ? 4 * count : 0));
    for (size_t i = 0; normals && i < count; i++)
        decode_direction(normals[2 * i], normals[2 * i + 1], d->normals.items + 3 * i);
    for (size_t i = 0; tangents && i < count; i++) {
        decode_direction(tangents[2 * i] | 1, tangents[2 * i + 1], d->tangents.items + 4 * i);
        d->tangents.items[4 * i + 3] = tangents[2 * i] & 1 ? -1 : 1;
    }
    for (size_t i = 0; colors && i < 4 * count; i++)
        d->colors.items[i] = (float)colors[i] / 65535;
    return CULET_OK;
}

static culet_result read_targets(stream *in, const captured_mesh *mesh, decoded *d)
{
    TRY(ARRAY_RESERVE(in->ctx, &d->targets, mesh->target_count));
    for (uint32_t i = 0; i < mesh->target_count; i++) {
        captured_target target = {0};
        stream_target(in, mesh, &target);
        ARRAY_NEXT(&d->targets) = (culet_morph_target){target.positions.items, target.normals.items,
                                                       target.tangents.items, target.vertices,
                                                       target.vertices ? target.vertex_count : 0};
    }
    return in->failure;
}

static culet_result restore(stream *in, scene *s, captured_clusters clusters, decoded *d,
                            culet_mesh *made)
{
    captured_mesh mesh = {0};
    stream_mesh(in, &mesh);
    TRY(in->failure);
    TRY(read_targets(in, &mesh, d));
    TRY(decode_attributes(s->ctx, &mesh, d));
    const culet_mesh_desc desc = {
        .label = mesh.label,
        .positions = mesh.positions,
        .normals = d->normals.items,
        .colors = d->colors.items,
        .tangents = d->tangents.items,
        .uvs = {mesh.uvs[0].items, mesh.uvs[1].items},
        .vertex_count = mesh.vertex_count,
        .indices = mesh.levels[0].indices,
        .index_count = mesh.levels[0].index_count,
        .topology = mesh.topology,
        .levels = mesh.levels + 1,
        .level_count = mesh.level_count - 1,
        .joints = mesh.influences ? mesh.joints.items : NULL,
        .weights = mesh.influences ? mesh.weights.items : NULL,
        .influences = mesh.influences,
        .joint_count = mesh.joint_count,
        .targets = d->targets.items,
        .target_count = mesh.target_count,
        .clusters = clusters.sizes,
        .cluster_count = clusters.count,
    };
    TRY(meshes_create(s, &desc, 1, made));
    const deformation_layout *layout = &s->meshes.states.items[made->slot].deformation;
    if (!deforms(layout))
        return CULET_OK;
    deformation_keep_weights(s, layout, desc.weights);
    return meshes_pose(s, *made, mesh.joint_pose, mesh.target_weights);
}

culet_result capture_restore_mesh(stream *in, scene *s, captured_clusters clusters,
                                  culet_mesh *made)
{
    decoded d = {0};
    culet_result result = restore(in, s, clusters, &d, made);
    ARRAY_FREE(s->ctx, &d.normals);
    ARRAY_FREE(s->ctx, &d.tangents);
    ARRAY_FREE(s->ctx, &d.colors);
    ARRAY_FREE(s->ctx, &d.targets);
    return result;
}
