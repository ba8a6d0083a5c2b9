#include "renderer/capture/snapshot.h"

#include "base/sort.h"
#include "frame/copy.h"
#include "renderer/capture/format.h"
#include "renderer/capture/hierarchy.h"
#include "renderer/capture/mesh.h"
#include "renderer/shadows.h"
#include "scene/lobes.h"
#include "scene/side_tables.h"
#include "scene/transform.h"
#include "upload/upload.h"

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
    uint32_t texture_count, material_count, instance_count;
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

static culet_result number_records(writer *w)
{
    const scene *s = w->scene;
    TRY(ARRAY_RESERVE(s->ctx, &w->meshes, slots_end(&s->meshes.slots)));
    for (uint32_t slot = 0; slot < slots_end(&s->meshes.slots); slot++)
        if (s->meshes.states.items[slot].users > 0)
            ARRAY_NEXT(&w->meshes) = (uint64_t)scene_mesh(s, slot)->first_level << 32 | slot;
    TRY(sort_keys(s->ctx, &w->meshes, 32));

    TRY(ARRAY_EXTEND(s->ctx, &w->mesh_indices, slots_end(&s->meshes.slots)));
    TRY(ARRAY_EXTEND(s->ctx, &w->material_indices, slots_end(&s->materials.slots)));
    TRY(ARRAY_EXTEND(s->ctx, &w->indices, slots_end(&s->instances.slots)));
    for (size_t i = 0; i < w->meshes.count; i++)
        w->mesh_indices.items[(uint32_t)w->meshes.items[i]] = (uint32_t)i;
    for (uint32_t slot = 0; slot < slots_end(&s->materials.slots); slot++)
        if (s->materials.states.items[slot].users > 0)
            w->material_indices.items[slot] = w->material_count++;
    for (uint32_t slot = 0; slot < slots_end(&s->instances.slots); slot++)
        if (slots_live(&s->instances.slots, slot))
            w->indices.items[slot] = w->instance_count++;
    TRY(ARRAY_EXTEND(s->ctx, &w->texture_numbers, s->textures.states.count));
    for (size_t slot = 0; slot < s->textures.states.count; slot++)
        if (s->textures.states.items[slot].users > 0)
            w->texture_numbers.items[slot] = ++w->texture_count;
    return CULET_OK;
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
    TRY(add_image_readback(w->building, image, (culet_rect){0, 0, image->width, image->height}, 4,
                           &blank->pixels));
    export_texture(w->building, image);
    return CULET_OK;
}

static void renumber(const writer *w, culet_texture *texture)
{
    if (!CULET_IS_NULL(*texture))
        texture->generation = w->texture_numbers.items[texture->slot];
}

// Their first fields, or else their lobes.
static void write_materials(writer *w, bool of_lobes)
{
    const material_set *set = &w->scene->materials;
    for (uint32_t slot = 0; slot < slots_end(&set->slots); slot++) {
        if (set->states.items[slot].users == 0)
            continue;
        culet_material_desc desc = set->states.items[slot].desc;
        for (int i = 0; i < CULET_MAP_COUNT; i++)
            renumber(w, &desc.maps[i].texture);
        if (of_lobes)
            stream_lobes(&w->stream, &desc, lobes_of(&desc) != 0);
        else
            stream_material(&w->stream, &desc);
    }
    stream_end(&w->stream);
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

static void write_instance(writer *w, uint32_t slot)
{
    const instance_record *record = scene_instance(w->scene, slot);
    const instance_detail *detail = scene_detail(w->scene, slot);
    captured_instance instance = {
        .mesh = w->mesh_indices.items[mesh_of(record->mesh_and_pipeline)],
        .material = w->material_indices.items[material_of(detail->material_and_birth)],
        .id = detail->id,
        .order = detail->member,
        .is_new = is_new(w, slot),
        .transform = instance_transform(record),
    };
    stream_instance(&w->stream, &instance);
}

static void write_groups(writer *w)
{
    const scene *s = w->scene;
    stream_begin_list(&w->stream, "grps", s->groups.count - (uint32_t)s->groups.empty.count);
    for (uint32_t index = 0; index < s->groups.count; index++) {
        const group_record *record = scene_group(s, index);
        uint32_t members[GROUP_SIZE];
        captured_group group = {record->born > w->history_frame, record->moves, 0, members};
        for (uint64_t lanes = group_lanes(record); lanes; lanes &= lanes - 1)
            members[group.count++] = w->indices.items[scene_lanes(s, index)[lowest_bit(lanes)]];
        if (group.count > 0)
            stream_group(&w->stream, &group);
    }
    stream_end(&w->stream);
}

// Moves are known by group, and not by instance.
static uint64_t moved_lanes(const writer *w, uint32_t index)
{
    const group_record *group = scene_group(w->scene, index);
    return w->history_frame != 0 && group->moved > w->history_frame ? group_lanes(group) : 0;
}

static culet_result write_move(writer *w, uint32_t index, uint32_t lane)
{
    const group_record *group = scene_group(w->scene, index);
    uint32_t slot = scene_lanes(w->scene, index)[lane];
    scene_snapshot *snapshot = w->snapshot;
    stream_u32(&w->stream, &w->indices.items[slot]);
    if (group->moved == w->frame && !is_new(w, slot)) {
        TRY(ARRAY_RESERVE_MORE(w->scene->ctx, &snapshot->blanks, 1));
        ARRAY_NEXT(&snapshot->blanks) =
            (transform_blank){snapshot->bytes.count, group->previous * GROUP_SIZE + lane};
    }
    culet_transform previous = instance_transform(scene_instance(w->scene, slot));
    stream_transform(&w->stream, &previous);
    return w->stream.failure;
}

static culet_result write_edits(writer *w)
{
    const scene *s = w->scene;
    uint32_t count = 0;
    for (uint32_t index = 0; index < s->groups.count; index++)
        count += count_bits(moved_lanes(w, index));
    stream_begin_list(&w->stream, "edit", count);
    for (uint32_t index = 0; index < s->groups.count; index++)
        for (uint64_t lanes = moved_lanes(w, index); lanes; lanes &= lanes - 1)
            TRY(write_move(w, index, lowest_bit(lanes)));
    stream_end(&w->stream);
    return w->stream.failure;
}

static culet_result write_objects(writer *w)
{
    const scene *s = w->scene;
    stream_begin_list(&w->stream, "TEXS", w->texture_count);
    for (size_t slot = 0; slot < s->textures.states.count; slot++)
        if (s->textures.states.items[slot].users > 0)
            TRY(write_texture(w, &s->textures.states.items[slot]));
    stream_end(&w->stream);

    stream_begin_list(&w->stream, "MESH", (uint32_t)w->meshes.count);
    for (size_t i = 0; i < w->meshes.count; i++)
        TRY(capture_write_mesh(&w->stream, s, (uint32_t)w->meshes.items[i]));
    stream_end(&w->stream);

    stream_begin_list(&w->stream, "MATS", w->material_count);
    write_materials(w, false);
    if (stream_begin_optional(&w->stream, "LOBE", slots_in_use(&s->materials.lobes) > 0))
        write_materials(w, true);

    stream_begin_list(&w->stream, "INST", w->instance_count);
    for (uint32_t slot = 0; slot < slots_end(&s->instances.slots); slot++)
        if (slots_live(&s->instances.slots, slot))
            write_instance(w, slot);
    stream_end(&w->stream);
    return w->stream.failure;
}

static culet_result write_clusters(writer *w)
{
    const mesh_state *states = w->scene->meshes.states.items;
    bool has_any = false;
    for (size_t i = 0; i < w->meshes.count; i++)
        has_any |= states[(uint32_t)w->meshes.items[i]].has_given_clusters;
    if (!has_any)
        return CULET_OK;
    stream_begin_list(&w->stream, "CLUS", (uint32_t)w->meshes.count);
    for (size_t i = 0; i < w->meshes.count; i++)
        TRY(capture_write_clusters(&w->stream, w->scene, (uint32_t)w->meshes.items[i]));
    stream_end(&w->stream);
    return w->stream.failure;
}

static culet_result write_hierarchies(writer *w)
{
    if (!stream_begin_optional(&w->stream, "HIER", has_hierarchies(w->scene)))
        return w->stream.failure;
    for (size_t i = 0; i < w->meshes.count; i++)
        TRY(capture_write_hierarchy(&w->stream, w->scene, (uint32_t)w->meshes.items[i]));
    stream_end(&w->stream);
    return w->stream.failure;
}

static void write_side_table(writer *w, const side_field *field)
{
    const scene *s = w->scene;
    if (!stream_begin_optional(&w->stream, field->tag, s->tables[field->kind].count > 0))
        return;
    for (uint32_t slot = 0; slot < slots_end(&s->instances.slots); slot++)
        if (slots_live(&s->instances.slots, slot))
            stream_u32(&w->stream, &(uint32_t){side_table_word(s, field, slot)});
    stream_end(&w->stream);
}

static uint32_t world_of_light(const culet_light_desc *light)
{
    return light->world;
}

static uint32_t shadows_of_light(const culet_light_desc *light)
{
    return light->casts_shadows;
}

static uint32_t exposure_of_light(const culet_light_desc *light)
{
    uint32_t bits;
    memcpy(&bits, &light->exposed_for, sizeof bits);
    return bits;
}

// Unless all are 0, as those of vacant slots are.
static void write_light_words(writer *w, const char *tag,
                              uint32_t (*word_of)(const culet_light_desc *))
{
    const light_set *set = &w->scene->lights;
    bool has_any = false;
    for (uint32_t slot = 0; slot < slots_end(&set->slots); slot++)
        has_any |= word_of(&set->descs.items[slot]) != 0;
    if (!stream_begin_optional(&w->stream, tag, has_any))
        return;
    for (uint32_t slot = 0; slot < slots_end(&set->slots); slot++)
        if (slots_live(&set->slots, slot))
            stream_u32(&w->stream, &(uint32_t){word_of(&set->descs.items[slot])});
    stream_end(&w->stream);
}

static culet_result write_environment(writer *w)
{
    const scene *s = w->scene;
    culet_environment environment = s->environment.desc;
    const environment_map *map = &s->environment.image;
    ARRAY(float) pixels = {0};
    if (environment.surroundings == CULET_SURROUNDINGS_IMAGE) {
        TRY(ARRAY_RESERVE(s->ctx, &pixels, (size_t)map->width * map->height * 3));
        environment_get_image(s, pixels.items);
    }
    culet_environment_image image = {pixels.items, map->width, map->height, .no_sun = true};
    stream_environment(&w->stream, &environment, &image);
    ARRAY_FREE(s->ctx, &pixels);
    return CULET_OK;
}

static void write_lighting(writer *w)
{
    const scene *s = w->scene;
    scene_scale scale =
        has_shadows(s, w->settings) ? *extent_scale(s, w->settings->camera.world) : s->extent.scale;
    stream_scale(&w->stream, &scale);
    stream_begin_list(&w->stream, "LITS", slots_in_use(&s->lights.slots));
    for (uint32_t slot = 0; slot < slots_end(&s->lights.slots); slot++)
        if (slots_live(&s->lights.slots, slot))
            stream_light(&w->stream, &s->lights.descs.items[slot]);
    stream_end(&w->stream);
    write_light_words(w, "LWRL", world_of_light);
    write_light_words(w, "LSHA", shadows_of_light);
    write_light_words(w, "LEXP", exposure_of_light);
}

static void write_canvases(writer *w)
{
    const canvas_state *shown[CULET_MAX_VIEW_CANVASES];
    uint32_t count = 0;
    for (size_t i = 0; i < CULET_MAX_VIEW_CANVASES; i++) {
        shown[count] = canvases_find(w->scene, w->settings->canvases[i]);
        count += shown[count] != NULL;
    }
    stream_begin_list(&w->stream, "CANV", count);
    for (uint32_t i = 0; i < count; i++)
        write_canvas(w, shown[i]);
    stream_end(&w->stream);
}

static culet_result write_scene(writer *w)
{
    TRY(number_records(w));
    TRY(write_objects(w));
    TRY(write_clusters(w));
    TRY(write_hierarchies(w));
    for (size_t i = 0; side_field_at(i); i++)
        write_side_table(w, side_field_at(i));
    TRY(write_edits(w));
    write_groups(w);
    TRY(write_environment(w));
    write_lighting(w);
    write_canvases(w);
    return w->stream.failure;
}

culet_result snapshot_take(frame *f, const view *v, uint64_t history_frame,
                           scene_snapshot *snapshot)
{
    const scene *s = f->scene;
    writer w = {
        .building = f,
        .settings = &v->settings,
        .scene = s,
        .frame = (uint32_t)s->frame,
        .history_frame = (uint32_t)history_frame,
        .snapshot = snapshot,
        .stream = stream_writing(s->ctx, &snapshot->bytes),
    };
    culet_result result = write_scene(&w);
    if (result == CULET_OK)
        result = motion_snapshot_take(f, v, &w.meshes, &snapshot->motion);
    ARRAY_FREE(s->ctx, &w.meshes);
    ARRAY_FREE(s->ctx, &w.mesh_indices);
    ARRAY_FREE(s->ctx, &w.material_indices);
    ARRAY_FREE(s->ctx, &w.indices);
    ARRAY_FREE(s->ctx, &w.texture_numbers);
    return result;
}

void snapshot_fill_blanks(context *ctx, scene_snapshot *snapshot, const instance_record *saved)
{
    for (size_t i = 0; i < snapshot->blanks.count; i++) {
        const transform_blank *blank = &snapshot->blanks.items[i];
        culet_transform was = instance_transform(&saved[blank->saved_row]);
        byte_array before = snapshot->bytes; // which has the room, and so does not move
        before.count = blank->offset;
        stream out = stream_writing(ctx, &before);
        stream_transform(&out, &was);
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
    motion_snapshot_free(gpu, &snapshot->motion);
    ARRAY_FREE(gpu->ctx, &snapshot->bytes);
    ARRAY_FREE(gpu->ctx, &snapshot->blanks);
    ARRAY_FREE(gpu->ctx, &snapshot->textures);
}
