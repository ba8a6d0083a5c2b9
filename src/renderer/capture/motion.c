#include "renderer/capture/motion.h"

#include "frame/copy.h"
#include "renderer/capture/format.h"
#include "scene/deformation.h"

static culet_result list_records(const scene *s, const key_array *meshes, motion_snapshot *snapshot)
{
    TRY(ARRAY_RESERVE(s->ctx, &snapshot->births_and_slots, slots_in_use(&s->instances.slots)));
    TRY(ARRAY_EXTEND(s->ctx, &snapshot->vertices, meshes->count));
    for (uint32_t slot = 0; slot < slots_end(&s->instances.slots); slot++)
        if (slots_live(&s->instances.slots, slot))
            ARRAY_NEXT(&snapshot->births_and_slots) =
                (uint64_t)birth_of(scene_detail(s, slot)->material_and_birth) << 32 | slot;
    for (size_t i = 0; i < meshes->count; i++) {
        uint32_t slot = (uint32_t)meshes->items[i];
        const mesh_state *state = &s->meshes.states.items[slot];
        if (deforms(&state->deformation) && scene_mesh(s, slot)->changed <= snapshot->kept.frame)
            snapshot->vertices.items[i] = state->ranges[RANGE_VERTICES];
    }
    return CULET_OK;
}

culet_result motion_snapshot_take(frame *f, const view *v, const key_array *meshes,
                                  motion_snapshot *snapshot)
{
    const kept_scene kept = snapshot->kept = view_kept_scene(v);
    const view_targets *targets = &v->targets;
    if (kept.frame == 0)
        return CULET_OK;
    TRY(list_records(f->scene, meshes, snapshot));
    TRY(add_buffer_readback(f, targets->kept_instances, kept.slots * sizeof(instance_record),
                            &snapshot->instances));
    TRY(add_buffer_readback(f, targets->kept_details, kept.slots * sizeof(instance_detail),
                            &snapshot->details));
    return add_buffer_readback(f, targets->kept_positions, kept.vertices * sizeof(float3),
                               &snapshot->positions);
}

static void write_instance(stream *s, const motion_snapshot *snapshot, uint64_t birth_and_slot)
{
    uint32_t slot = (uint32_t)birth_and_slot;
    bool was_there =
        slot < snapshot->kept.slots &&
        birth_of(((const instance_detail *)snapshot->details->mapped)[slot].material_and_birth) ==
            birth_and_slot >> 32;
    stream_flag(s, &was_there);
    if (!was_there)
        return;
    culet_transform was =
        instance_transform((const instance_record *)snapshot->instances->mapped + slot);
    stream_transform(s, &was);
}

void motion_snapshot_write(stream *s, const motion_snapshot *snapshot)
{
    if (!stream_begin_optional(s, "PAST", snapshot->kept.frame != 0))
        return;
    for (size_t i = 0; i < snapshot->births_and_slots.count; i++)
        write_instance(s, snapshot, snapshot->births_and_slots.items[i]);
    for (size_t i = 0; i < snapshot->vertices.count; i++) {
        range own = snapshot->vertices.items[i];
        const void *positions = NULL;
        if (own.count > 0)
            positions = (const float3 *)snapshot->positions->mapped +
                        (own.first - snapshot->kept.first_vertex);
        stream_u32(s, &own.count);
        stream_array(s, &positions, own.count, sizeof(float3));
    }
    stream_end(s);
}

void motion_snapshot_free(gpu_device *gpu, motion_snapshot *snapshot)
{
    gpu_retire(gpu, &snapshot->instances);
    gpu_retire(gpu, &snapshot->details);
    gpu_retire(gpu, &snapshot->positions);
    ARRAY_FREE(gpu->ctx, &snapshot->births_and_slots);
    ARRAY_FREE(gpu->ctx, &snapshot->vertices);
}

// Starts `*kept` as the rows are now. They can be changed through `*rows` until the frame is
// submitted.
static culet_result stage_rows(frame *f, table_kind kind, uint32_t first, uint32_t count,
                               gpu_resource **kept, void **rows)
{
    const table *t = &f->scene->tables[kind];
    size_t bytes = (size_t)count * t->stride;
    gpu_staged staged;
    TRY(gpu_reserve_buffer(f->gpu, "kept for motion", MEMORY_DEVICE, bytes, kept));
    TRY(batch_stage(f->batch, MAX(bytes, 4), &staged));
    *rows = staged.data;
    if (count == 0)
        return CULET_OK;
    memcpy(staged.data, (const char *)t->rows + (size_t)first * t->stride, bytes);
    return add_copy(f, "upload", staged.buffer, *kept, (VkBufferCopy){staged.offset, 0, bytes});
}

static void read_instance(stream *s, instance_record *record)
{
    bool was_there = false;
    culet_transform was = {.position = {NAN}};
    stream_flag(s, &was_there);
    if (was_there)
        stream_transform(s, &was);
    bool is_finite = store_transform(record, was.position, was.basis) != NOT_FINITE;
    record->mesh_and_pipeline = is_finite ? 0 : (uint32_t)PIPELINE_NONE << MESH_BITS;
}

static void read_mesh(stream *s, scene *restored, uint32_t slot, const kept_scene *kept,
                      float3 *positions)
{
    const mesh_state *state = &restored->meshes.states.items[slot];
    const range own = deforms(&state->deformation) ? state->ranges[RANGE_VERTICES] : (range){0};
    uint32_t count = 0;
    const void *stored = NULL;
    stream_u32(s, &count);
    stream_expect(s, count == 0 || count == own.count, "a mesh had other vertices than it has");
    stream_array(s, &stored, count, sizeof(float3));
    if (count > 0 && stream_is_sound(s))
        memcpy(positions + (own.first - kept->first_vertex), stored, count * sizeof(float3));
    if (count < own.count) { // its geometry is newer
        scene_mesh(restored, slot)->changed = (uint32_t)restored->frame;
        table_mark(&restored->tables[TABLE_MESHES], slot);
    }
}

culet_result motion_restore(stream *s, frame *f, scene *restored, view *v)
{
    view_targets *targets = &v->targets;
    const kept_scene kept = v->history.kept = kept_scene_of(restored, v->history.frame);
    void *instances, *details, *positions;
    TRY(frame_begin(f));
    TRY(stage_rows(f, TABLE_INSTANCES, 0, kept.slots, &targets->kept_instances, &instances));
    TRY(stage_rows(f, TABLE_DETAILS, 0, kept.slots, &targets->kept_details, &details));
    TRY(stage_rows(f, TABLE_POSITIONS, kept.first_vertex, kept.vertices, &targets->kept_positions,
                   &positions));
    for (uint32_t slot = 0; slot < kept.slots; slot++)
        read_instance(s, (instance_record *)instances + slot);
    for (uint32_t slot = 0; slot < slots_end(&restored->meshes.slots); slot++)
        read_mesh(s, restored, slot, &kept, positions);
    stream_end(s);
    TRY(s->failure);
    TRY(graph_plan(&f->graph));
    return frame_submit(f, VK_NULL_HANDLE);
}
