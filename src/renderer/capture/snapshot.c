#include "renderer/capture/snapshot.h"

#include "base/sort.h"
#include "passes/copy.h"
#include "passes/passes.h"
#include "renderer/capture/format.h"
#include "scene/canvases.h"
#include "scene/groups.h"
#include "scene/transform.h"

typedef struct writer {
    frame *building;
    const view_settings *settings;
    const scene *scene;
    uint32_t frame, history_frame;
    scene_snapshot *snapshot;
    stream stream;
    key_array meshes;                      // first level and slot, in the order of drawing
    index_array mesh_indices;              // by slot
    index_array material_indices, indices; // by slot; the latter of instances
    index_array texture_numbers;           // by slot: the index plus 1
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

static culet_result number_records(writer *w, scene_summary *counts)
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
    TRY(ARRAY_EXTEND(s->ctx, &w->texture_numbers, s->textures.states.count));
    for (size_t slot = 0; slot < s->textures.states.count; slot++)
        if (s->textures.states.items[slot].users > 0)
            w->texture_numbers.items[slot] = ++counts->textures;
    for (size_t i = 0; i < CULET_MAX_VIEW_CANVASES; i++)
        counts->canvases += canvases_find(s, w->settings->canvases[i]) != NULL;
    counts->lights = slots_in_use(&s->lights);
    counts->environment = s->environment;
    counts->extent = s->extent.all;
    counts->groups = s->groups.count - (uint32_t)s->groups.empty.count;
    counts->has_new_meshes = s->last_mesh_update > w->history_frame;
    return CULET_OK;
}

static const void *rows_of(const scene *s, table_kind kind, range taken)
{
    const table *t = &s->tables[kind];
    return taken.count ? (const char *)t->rows + (size_t)taken.first * t->stride : NULL;
}

static culet_result write_texture(writer *w, const texture_state *state)
{
    gpu_resource *image = state->image;
    culet_texture_desc desc = {state->label, image->width, image->height, NULL, state->is_linear};
    stream_texture(&w->stream, &desc);
    TRY(w->stream.failure);
    TRY(ARRAY_EXTEND(w->scene->ctx, &w->snapshot->textures, w->snapshot->textures.count + 1));
    texture_blank *blank = &w->snapshot->textures.items[w->snapshot->textures.count - 1];
    blank->offset = w->snapshot->bytes.count - (size_t)image->width * image->height * 4;
    TRY(add_image_readback(w->building, image, (culet_rect){0, 0, image->width, image->height},
                           &blank->pixels));
    export_texture(w->building, image);
    return CULET_OK;
}

static void renumber(const writer *w, culet_texture *texture)
{
    if (!CULET_IS_NULL(*texture))
        texture->generation = w->texture_numbers.items[texture->slot];
}

static void write_material(writer *w, culet_material_desc desc)
{
    for (int i = 0; i < CULET_MAP_COUNT; i++)
        renumber(w, &desc.maps[i].texture);
    stream_material(&w->stream, &desc);
}

static void write_canvas(writer *w, const canvas_state *canvas)
{
    culet_canvas_camera lens = canvas->camera;
    uint32_t count = (uint32_t)canvas->sprites.count;
    stream_canvas(&w->stream, &lens, &count);
    for (uint32_t i = 0; i < count; i++) {
        culet_sprite_desc sprite =
            w->scene->canvases.sprites.items[canvas->sprites.items[i].slot].desc;
        renumber(w, &sprite.texture);
        stream_sprite(&w->stream, &sprite);
    }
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
        .corners = record->corners,
        .deformation = state->deformation,
        .deformation_words = rows_of(s, TABLE_DEFORMATIONS, state->ranges[RANGE_DEFORMATION]),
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
                  (has_moved ? CAPTURED_HAS_MOVED : 0) | (record->moves ? CAPTURED_MOVES : 0);
    group.count = 0;
    uint32_t lanes[GROUP_SIZE] = {0};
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
    scene_summary counts = {0};
    TRY(number_records(w, &counts));
    stream_scene_summary(&w->stream, &counts);
    for (size_t slot = 0; slot < s->textures.states.count; slot++)
        if (s->textures.states.items[slot].users > 0)
            TRY(write_texture(w, &s->textures.states.items[slot]));
    for (size_t i = 0; i < w->meshes.count; i++)
        write_mesh(w, (uint32_t)w->meshes.items[i]);
    for (uint32_t slot = 0; slot < slots_end(&s->materials); slot++)
        if (s->material_states.items[slot].users > 0)
            write_material(w, s->material_states.items[slot].desc);
    for (uint32_t slot = 0; slot < slots_end(&s->instances); slot++)
        if (slots_live(&s->instances, slot))
            write_instance(w, slot);
    for (uint32_t index = 0; index < s->groups.count; index++)
        TRY(write_group(w, index));
    for (uint32_t slot = 0; slot < slots_end(&s->lights); slot++)
        if (slots_live(&s->lights, slot))
            stream_light(&w->stream, &s->light_descs.items[slot]);
    for (size_t i = 0; i < CULET_MAX_VIEW_CANVASES; i++)
        if (canvases_find(s, w->settings->canvases[i]))
            write_canvas(w, canvases_find(s, w->settings->canvases[i]));
    return w->stream.failure;
}

culet_result snapshot_take(frame *f, const view_settings *settings, uint64_t history_frame,
                           scene_snapshot *snapshot)
{
    const scene *s = f->scene;
    writer w = {
        .building = f,
        .settings = settings,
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
    ARRAY_FREE(s->ctx, &w.texture_numbers);
    return result;
}

void snapshot_fill_blanks(scene_snapshot *snapshot, const instance_record *saved)
{
    for (size_t i = 0; i < snapshot->blanks.count; i++) {
        const transform_blank *blank = &snapshot->blanks.items[i];
        culet_transform was = instance_transform(&saved[blank->saved_row]);
        memcpy(snapshot->bytes.items + blank->offset, &was, CAPTURED_TRANSFORM_BYTES);
    }
    for (size_t i = 0; i < snapshot->textures.count; i++) {
        const texture_blank *blank = &snapshot->textures.items[i];
        memcpy(snapshot->bytes.items + blank->offset, blank->pixels->mapped, blank->pixels->bytes);
    }
}

void snapshot_free(gpu_device *gpu, scene_snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->textures.count; i++)
        gpu_retire(gpu, &snapshot->textures.items[i].pixels);
    ARRAY_FREE(gpu->ctx, &snapshot->bytes);
    ARRAY_FREE(gpu->ctx, &snapshot->blanks);
    ARRAY_FREE(gpu->ctx, &snapshot->textures);
}
