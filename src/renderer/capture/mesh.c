#include "renderer/capture/mesh.h"

#include "renderer/capture/vertices.h"
#include "scene/deformation.h"
#include "scene/morphs.h"

static strided deformation_at(const scene *s, size_t row, size_t stride)
{
    return (strided){capture_row_of(s, TABLE_DEFORMATIONS, row), stride * sizeof(uint32_t)};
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
    if (state->hierarchy) {
        stream_mesh(out, &(captured_mesh){.label = state->label, .level_count = 1});
        return out->failure;
    }
    captured_mesh mesh = capture_vertices(s, record, state->ranges[RANGE_VERTICES].count);
    mesh.label = state->label;
    mesh.level_count = record->level_count;
    mesh.joint_count = layout->joint_count;
    mesh.influences = layout->influence_count;
    mesh.joints = deformation_at(s, layout->influences, INFLUENCE_WORDS);
    mesh.weights = deformation_at(s, layout->influences + 1, INFLUENCE_WORDS);
    mesh.joint_pose = capture_row_of(s, TABLE_DEFORMATIONS, layout->joints);
    mesh.target_count = layout->target_count;
    mesh.target_weights = capture_row_of(s, TABLE_DEFORMATIONS, layout->weights);
    for (uint32_t i = 0; i < record->level_count; i++) {
        const level_record *level = scene_level(s, record->first_level + i);
        mesh.levels[i] = (culet_level_desc){capture_row_of(s, TABLE_INDICES, level->first_index),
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

static culet_result decode_attributes(context *ctx, const captured_mesh *mesh, decoded *d)
{
    size_t count = mesh->vertex_count;
    TRY(ARRAY_EXTEND(ctx, &d->normals, mesh->normals.items ? 3 * count : 0));
    TRY(ARRAY_EXTEND(ctx, &d->tangents, mesh->tangents.items ? 4 * count : 0));
    TRY(ARRAY_EXTEND(ctx, &d->colors, mesh->colors.items ? 4 * count : 0));
    capture_decode_vertices(mesh, d->normals.items, d->tangents.items, d->colors.items);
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
