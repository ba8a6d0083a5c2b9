#include "renderer/capture/snapshot.h"

#include "base/sort.h"
#include "renderer/capture/format.h"
#include "scene/groups.h"
#include "scene/transform.h"

typedef struct writer {
    const scene *scene;
    uint32_t frame, history_frame;
    scene_snapshot *snapshot;
    stream stream;
    key_array meshes;                      // first level and slot, in the order of drawing
    index_array mesh_indices;              // by slot
    index_array material_indices, indices; // by slot; the latter of instances
} writer;

static bool is_new(const writer *w, uint32_t slot)
{
    const scene *s = w->scene;
    const mesh_record *mesh = scene_mesh(s, mesh_of(scene_instance(s, slot)->mesh_and_pipeline));
    const group_record *group = scene_group(s, groups_lane_row(s, slot) / GROUP_SIZE);
    return mesh->changed > w->history_frame ||
           (group->born > w->history_frame &&
            born_since(scene_detail(s, slot)->material_and_birth, w->frame, w->history_frame));
}

static culet_result number_records(writer *w, scene_counts *counts)
{
    const scene *s = w->scene;
    TRY(ARRAY_RESERVE(s->ctx, &w->meshes, slots_end(&s->meshes)));
    for (uint32_t slot = 0; slot < slots_end(&s->meshes); slot++)
        if (s->mesh_states.items[slot].users > 0)
            ARRAY_NEXT(&w->meshes) = (uint64_t)scene_mesh(s, slot)->first_level << 32 | slot;
    TRY(sort_keys(s->ctx, &w->meshes, 32));

    TRY(ARRAY_EXTEND(s->ctx, &w->mesh_indices, slots_end(&s->meshes)));
    TRY(ARRAY_EXTEND(s->ctx, &w->material_indices, slots_end(&s->materials)));
    TRY(ARRAY_EXTEND(s->ctx, &w->indices, slots_end(&s->instances)));
    for (size_t i = 0; i < w->meshes.count; i++)
        w->mesh_indices.items[(uint32_t)w->meshes.items[i]] = counts->meshes++;
    for (uint32_t slot = 0; slot < slots_end(&s->materials); slot++)
        if (s->material_states.items[slot].users > 0)
            w->material_indices.items[slot] = counts->materials++;
    for (uint32_t slot = 0; slot < slots_end(&s->instances); slot++)
        if (slots_live(&s->instances, slot))
            w->indices.items[slot] = counts->instances++;
    counts->groups = s->groups.count - (uint32_t)s->groups.empty.count;
    counts->has_new_meshes = s->last_mesh_update > w->history_frame;
    return CULET_OK;
}

static const void *rows_of(const scene *s, table_kind kind, range taken)
{
    const table *t = &s->tables[kind];
    return taken.count ? (const char *)t->rows + (size_t)taken.first * t->stride : NULL;
}

static void write_mesh(writer *w, uint32_t slot)
{
    const scene *s = w->scene;
    const mesh_state *state = &s->mesh_states.items[slot];
    const mesh_record *record = scene_mesh(s, slot);
    captured_mesh mesh = {
        .label = state->label,
        .vertex_count = state->ranges[RANGE_VERTICES].count,
        .level_count = record->level_count,
        .attributes = record->attributes,
        .positions = rows_of(s, TABLE_POSITIONS, state->ranges[RANGE_VERTICES]),
        .attribute_words = rows_of(s, TABLE_ATTRIBUTES, state->ranges[RANGE_ATTRIBUTES]),
        .indices = rows_of(s, TABLE_INDICES, state->ranges[RANGE_INDICES]),
    };
    for (uint32_t i = 0; i < record->level_count; i++) {
        const level_record *level = scene_level(s, record->first_level + i);
        mesh.levels[i] = (captured_level){level->index_count, level->error};
    }
    stream_mesh(&w->stream, &mesh);
}

static void write_instance(writer *w, uint32_t slot)
{
    const instance_record *record = scene_instance(w->scene, slot);
    const instance_detail *detail = scene_detail(w->scene, slot);
    captured_instance instance = {
        .mesh = w->mesh_indices.items[mesh_of(record->mesh_and_pipeline)],
        .material = w->material_indices.items[material_of(detail->material_and_birth)],
        .id = detail->id,
        .order = detail->member,
        .flags = is_new(w, slot) ? CAPTURED_IS_NEW : 0,
        .transform = instance_transform(record),
    };
    stream_instance(&w->stream, &instance);
}

static culet_result write_group(writer *w, uint32_t index)
{
    const scene *s = w->scene;
    const group_record *record = scene_group(s, index);
    bool has_moved = w->history_frame != 0 && record->moved > w->history_frame;
    captured_group group;
    group.flags = (record->born > w->history_frame ? CAPTURED_HAS_NEW : 0) |
                  (has_moved ? CAPTURED_HAS_MOVED : 0);
    group.count = 0;
    uint32_t lanes[GROUP_SIZE];
    for (uint64_t bits = group_lanes(record); bits; bits &= bits - 1, group.count++) {
        lanes[group.count] = lowest_bit(bits);
        uint32_t slot = scene_lanes(s, index)[lowest_bit(bits)];
        group.members[group.count] = w->indices.items[slot];
        group.previous[group.count] = instance_transform(scene_instance(s, slot));
    }
    if (group.count == 0)
        return CULET_OK;
    stream_group(&w->stream, &group);

    // The previous transforms are the last bytes written.
    scene_snapshot *snapshot = w->snapshot;
    for (uint32_t i = 0; has_moved && record->moved == w->frame && i < group.count; i++) {
        TRY(ARRAY_RESERVE_MORE(s->ctx, &snapshot->blanks, 1));
        if (!is_new(w, scene_lanes(s, index)[lanes[i]]))
            ARRAY_NEXT(&snapshot->blanks) = (transform_blank){
                snapshot->bytes.count - (size_t)(group.count - i) * CAPTURED_TRANSFORM_BYTES,
                record->previous * GROUP_SIZE + lanes[i]};
    }
    return w->stream.failure;
}

static culet_result write_scene(writer *w)
{
    const scene *s = w->scene;
    scene_counts counts = {0};
    TRY(number_records(w, &counts));
    stream_scene_counts(&w->stream, &counts);
    for (size_t i = 0; i < w->meshes.count; i++)
        write_mesh(w, (uint32_t)w->meshes.items[i]);
    for (uint32_t slot = 0; slot < slots_end(&s->materials); slot++) {
        material_state material = s->material_states.items[slot];
        if (material.users > 0)
            stream_material(&w->stream, &material.desc);
    }
    for (uint32_t slot = 0; slot < slots_end(&s->instances); slot++)
        if (slots_live(&s->instances, slot))
            write_instance(w, slot);
    for (uint32_t index = 0; index < s->groups.count; index++)
        TRY(write_group(w, index));
    return w->stream.failure;
}

culet_result snapshot_take(const scene *s, uint64_t history_frame, scene_snapshot *snapshot)
{
    writer w = {
        .scene = s,
        .frame = (uint32_t)s->frame,
        .history_frame = (uint32_t)history_frame,
        .snapshot = snapshot,
        .stream = stream_writing(s->ctx, &snapshot->bytes),
    };
    culet_result result = write_scene(&w);
    ARRAY_FREE(s->ctx, &w.meshes);
    ARRAY_FREE(s->ctx, &w.mesh_indices);
    ARRAY_FREE(s->ctx, &w.material_indices);
    ARRAY_FREE(s->ctx, &w.indices);
    return result;
}

void snapshot_fill_blanks(scene_snapshot *snapshot, const instance_record *saved)
{
    for (size_t i = 0; i < snapshot->blanks.count; i++) {
        const transform_blank *blank = &snapshot->blanks.items[i];
        culet_transform was = instance_transform(&saved[blank->saved_row]);
        memcpy(snapshot->bytes.items + blank->offset, &was, CAPTURED_TRANSFORM_BYTES);
    }
}

void snapshot_free(context *ctx, scene_snapshot *snapshot)
{
    ARRAY_FREE(ctx, &snapshot->bytes);
    ARRAY_FREE(ctx, &snapshot->blanks);
}
