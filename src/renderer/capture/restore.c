// Brings a renderer to where it stood just before a captured frame: one frame with no views uploads
// the scene as the history saw it, and the edits since are then made again.
#include "renderer/capture/format.h"

#include "base/sort.h"
#include "cull/cull.h"
#include "frame/copy.h"
#include "renderer/capture/hierarchy.h"
#include "renderer/capture/mesh.h"
#include "renderer/renderer.h"
#include "scene/side_tables.h"

typedef struct restored_instance {
    captured_instance captured;
    bool has_moved, is_beside_new;
} restored_instance;

// A section that may be absent, with more fields for each record of another.
typedef struct supplement {
    stream stream;
    bool is_there;
} supplement;

// The renderer is fresh, so an instance's slot is its index in the capture.
typedef struct restorer {
    culet_renderer *renderer;
    scene *scene;
    stream stream;
    supplement hierarchies, lobes, light_worlds, light_shadows, light_exposures;
    culet_canvas *canvases; // the view's
    size_t canvas_count;
    ARRAY(culet_texture) textures;
    ARRAY(captured_clusters) clusters; // by mesh, if any was given some
    ARRAY(culet_mesh) meshes;
    ARRAY(culet_material) materials;
    ARRAY(restored_instance) instances;
} restorer;

static supplement open_supplement(const restorer *r, const char *tag)
{
    supplement opened = {.stream = r->stream};
    opened.is_there = stream_begin_optional(&opened.stream, tag, false);
    return opened;
}

static culet_result restore_texture(restorer *r)
{
    culet_texture_desc desc = {0};
    stream_texture(&r->stream, &desc);
    TRY(r->stream.failure);
    TRY(ARRAY_RESERVE_MORE(r->scene->ctx, &r->textures, 1));
    culet_texture made = culet_texture_create(r->renderer, &desc);
    ARRAY_NEXT(&r->textures) = made;
    return CULET_IS_NULL(made) ? r->scene->ctx->error.code : CULET_OK;
}

static culet_result find_texture(restorer *r, culet_texture *texture)
{
    uint32_t number = texture->generation;
    stream_expect(&r->stream, number <= r->textures.count, "it uses a texture that is not there");
    TRY(r->stream.failure);
    if (number > 0)
        *texture = r->textures.items[number - 1];
    return CULET_OK;
}

static culet_result restore_material(restorer *r)
{
    culet_material_desc desc = culet_material_defaults();
    stream_material(&r->stream, &desc);
    if (r->lobes.is_there)
        stream_lobes(&r->lobes.stream, &desc, false);
    TRY(r->lobes.stream.failure);
    for (int i = 0; i < CULET_MAP_COUNT; i++)
        TRY(find_texture(r, &desc.maps[i].texture));
    TRY(ARRAY_RESERVE_MORE(r->scene->ctx, &r->materials, 1));
    return materials_create(r->scene, &desc, 1, &ARRAY_NEXT(&r->materials));
}

static culet_result restore_light(restorer *r)
{
    culet_light_desc desc = {0};
    culet_light light;
    stream_light(&r->stream, &desc);
    TRY(r->stream.failure);
    if (r->light_worlds.is_there)
        stream_u32(&r->light_worlds.stream, &desc.world);
    TRY(r->light_worlds.stream.failure);
    if (r->light_shadows.is_there)
        stream_flag(&r->light_shadows.stream, &desc.casts_shadows);
    TRY(r->light_shadows.stream.failure);
    if (r->light_exposures.is_there)
        stream_f32(&r->light_exposures.stream, &desc.exposed_for, 1);
    TRY(r->light_exposures.stream.failure);
    return lights_create(r->scene, &desc, &light);
}

static culet_result restore_canvas(restorer *r)
{
    culet_canvas_camera lens = {0};
    uint32_t count = 0;
    stream_canvas(&r->stream, &lens, &count);
    stream_expect(&r->stream, r->canvas_count < CULET_MAX_VIEW_CANVASES,
                  "it has too many canvases");
    TRY(r->stream.failure);
    culet_canvas *made = &r->canvases[r->canvas_count++];
    TRY(canvases_create(r->scene, made));
    for (uint32_t i = 0; i < count; i++) {
        culet_sprite_desc sprite = culet_sprite_defaults();
        stream_sprite(&r->stream, &sprite);
        TRY(find_texture(r, &sprite.texture));
        TRY(sprites_create(r->scene, *made, &sprite, 1, NULL));
    }
    return canvases_set_camera(r->scene, *made, &lens);
}

static culet_result restore_clusters(restorer *r)
{
    TRY(ARRAY_EXTEND(r->scene->ctx, &r->clusters, r->clusters.count + 1));
    stream_clusters(&r->stream, &r->clusters.items[r->clusters.count - 1]);
    return r->stream.failure;
}

static culet_result restore_mesh(restorer *r)
{
    TRY(ARRAY_EXTEND(r->scene->ctx, &r->clusters, r->meshes.count + 1));
    captured_clusters clusters = r->clusters.items[r->meshes.count];
    TRY(ARRAY_RESERVE_MORE(r->scene->ctx, &r->meshes, 1));
    captured_hierarchy whole = {0};
    if (r->hierarchies.is_there)
        stream_hierarchy(&r->hierarchies.stream, &whole);
    TRY(r->hierarchies.stream.failure);
    if (whole.is_there) {
        captured_mesh empty = {0};
        stream_mesh(&r->stream, &empty);
        TRY(r->stream.failure);
        return capture_restore_hierarchy(&r->hierarchies.stream, r->scene, whole, empty.label,
                                         &ARRAY_NEXT(&r->meshes));
    }
    return capture_restore_mesh(&r->stream, r->scene, clusters, &ARRAY_NEXT(&r->meshes));
}

static culet_result restore_instance(restorer *r)
{
    TRY(ARRAY_EXTEND(r->scene->ctx, &r->instances, r->instances.count + 1));
    captured_instance *instance = &r->instances.items[r->instances.count - 1].captured;
    stream_instance(&r->stream, instance);
    stream_expect(&r->stream,
                  instance->mesh < r->meshes.count && instance->material < r->materials.count,
                  "an instance has a mesh or material that is not there");
    TRY(r->stream.failure);
    culet_instance_desc desc = {
        .mesh = r->meshes.items[instance->mesh],
        .material = r->materials.items[instance->material],
        .basis = instance->transform.basis,
        .id = instance->id,
    };
    memcpy(desc.position, instance->transform.position, sizeof desc.position);
    return instances_create(r->scene, &desc, 1, NULL);
}

static culet_result restore_side_table(restorer *r, const side_field *field)
{
    if (!stream_begin_optional(&r->stream, field->tag, false))
        return r->stream.failure;
    TRY(side_table_reserve(r->scene, field, r->instances.count));
    for (uint32_t slot = 0; slot < r->instances.count; slot++) {
        uint32_t word = 0;
        stream_u32(&r->stream, &word);
        if (field->kind == TABLE_WORLDS)
            TRY(worlds_reserve(r->scene, word));
        side_table_store(r->scene, field, slot, word);
    }
    stream_end(&r->stream);
    return r->stream.failure;
}

static culet_result move(scene *s, uint32_t slot, const culet_transform *transform)
{
    return moves_apply(s, &SLOTS_HANDLE(culet_instance, &s->instances.slots, slot), transform, 1);
}

// Takes an instance back to where the history saw it.
static culet_result restore_move(restorer *r)
{
    uint32_t slot = 0;
    culet_transform previous = {0};
    stream_u32(&r->stream, &slot);
    stream_transform(&r->stream, &previous);
    stream_expect(&r->stream, slot < r->instances.count, "it moves an instance that is not there");
    TRY(r->stream.failure);
    r->instances.items[slot].has_moved = true;
    return move(r->scene, slot, &previous);
}

static culet_result restore_group(restorer *r)
{
    captured_group group = {0};
    stream_group(&r->stream, &group);
    TRY(r->stream.failure);
    const uint32_t *members = group.members;
    for (uint32_t i = 0; i < group.count; i++) {
        uint32_t slot = members[i], world = world_of(r->scene, slot);
        stream_expect(&r->stream, world == world_of(r->scene, members[0]),
                      "a group has members in two worlds");
        stream_expect(&r->stream, slot < r->instances.count && !groups_hold(r->scene, slot),
                      "a group has a member that is not there, or is another's");
        TRY(r->stream.failure);
        if (i % GROUP_SIZE == 0)
            TRY(groups_start(r->scene, world));
        groups_place(r->scene, slot, group.moves);
        r->instances.items[slot].is_beside_new = group.has_new;
    }
    return CULET_OK;
}

// The rest of a section: a count, and that many records.
static culet_result restore_records(restorer *r, culet_result (*restore)(restorer *))
{
    uint32_t count = 0;
    stream_count(&r->stream, &count);
    for (uint32_t i = 0; i < count; i++)
        TRY(restore(r));
    stream_end(&r->stream);
    return r->stream.failure;
}

static culet_result restore_list(restorer *r, const char *tag, culet_result (*restore)(restorer *))
{
    stream_begin(&r->stream, tag);
    return restore_records(r, restore);
}

static culet_result restore_previous_scene(restorer *r)
{
    culet_environment environment = {0};
    culet_environment_image image = {.no_sun = true};
    stream_environment(&r->stream, &environment, &image);
    TRY(r->stream.failure);
    if (environment.surroundings == CULET_SURROUNDINGS_IMAGE)
        TRY(environment_set_image(r->scene, &image));
    TRY(environment_set(r->scene, &environment));
    TRY(restore_list(r, "TEXS", restore_texture));
    if (stream_begin_optional(&r->stream, "CLUS", false))
        TRY(restore_records(r, restore_clusters));
    r->hierarchies = open_supplement(r, "HIER");
    TRY(restore_list(r, "MESH", restore_mesh));
    r->lobes = open_supplement(r, "LOBE");
    TRY(restore_list(r, "MATS", restore_material));
    TRY(restore_list(r, "INST", restore_instance));
    for (size_t i = 0; side_field_at(i); i++)
        TRY(restore_side_table(r, side_field_at(i)));
    if (stream_begin_optional(&r->stream, "edit", false))
        TRY(restore_records(r, restore_move));
    if (stream_begin_optional(&r->stream, "grps", false))
        TRY(restore_records(r, restore_group));
    r->light_worlds = open_supplement(r, "LWRL");
    r->light_shadows = open_supplement(r, "LSHA");
    r->light_exposures = open_supplement(r, "LEXP");
    TRY(restore_list(r, "LITS", restore_light));
    TRY(restore_list(r, "CANV", restore_canvas));
    return culet_render(r->renderer, NULL, 0);
}

// Has all instances join their bins anew, in the order that decides ties in depth.
static culet_result restore_order(restorer *r, key_array *keys)
{
    scene *s = r->scene;
    TRY(ARRAY_RESERVE(s->ctx, keys, r->instances.count));
    for (uint32_t slot = 0; slot < r->instances.count; slot++)
        ARRAY_NEXT(keys) = (uint64_t)r->instances.items[slot].captured.order << 32 | slot;
    TRY(sort_keys(s->ctx, keys, 32));
    TRY(bins_reserve_leaving(s, keys->count));
    for (uint32_t slot = 0; slot < keys->count; slot++)
        bins_leave(s, slot);
    for (size_t i = 0; i < keys->count; i++) {
        uint32_t slot = (uint32_t)keys->items[i];
        uint32_t key = scene_instance(s, slot)->mesh_and_pipeline;
        bins_join(s, slot, mesh_of(key), pipeline_of(key));
    }
    return CULET_OK;
}

static culet_result restore_edits(restorer *r)
{
    scene *s = r->scene;
    for (uint32_t slot = 0; slot < r->instances.count; slot++) {
        const restored_instance *instance = &r->instances.items[slot];
        if (instance->captured.is_new)
            instances_renew(s, slot);
        if (instance->is_beside_new || instance->captured.is_new)
            groups_note_birth(s, slot);
        if (instance->has_moved)
            TRY(move(s, slot, &instance->captured.transform));
    }
    stream_scale(&r->stream, &s->extent.scale);
    TRY(r->stream.failure);
    s->extent.is_given = s->extent.scale.small_size > 0;
    key_array keys = {0};
    culet_result result = restore_order(r, &keys);
    ARRAY_FREE(s->ctx, &keys);
    return result;
}

static culet_result prepare_targets(culet_renderer *r, view *v, uint32_t needs)
{
    const culet_rect *area = &v->settings.viewport;
    if (r->gpu.info.raster == CULET_RASTER_COMPUTE || v->settings.camera.is_panorama)
        needs |= NEEDS_COMPUTE;
    return targets_prepare(&r->gpu, &v->targets, v->label, lone_picture(area->width, area->height),
                           needs);
}

static culet_result restore_hzb(culet_renderer *r, view *v, const float *depths)
{
    frame *f = &r->frame;
    const culet_rect *area = &v->settings.viewport;
    size_t count = (size_t)area->width * area->height;
    for (size_t i = 0; i < count; i++)
        if (!(depths[i] >= 0 && depths[i] <= 1))
            return FAIL(&r->ctx, CULET_ERROR_FORMAT, "the capture's history has a depth of %g",
                        depths[i]);
    gpu_staged staged;
    TRY(prepare_targets(r, v, NEEDS_HZB));
    TRY(frame_begin(f));
    TRY(batch_stage(f->batch, count * sizeof *depths, &staged));
    memcpy(staged.data, depths, count * sizeof *depths);
    add_image_upload(f, staged, depth_of(&v->targets),
                     (culet_rect){0, 0, area->width, area->height});
    add_hzb(f, &v->targets);
    TRY(graph_plan(&f->graph));
    return frame_submit(f, VK_NULL_HANDLE);
}

static culet_result restore_view(culet_renderer *r, const culet_capture *capture, view *v)
{
    const captured_frame *captured = &capture->frame;
    v->settings.camera =
        captured->settings.camera; // the desc has passed its checks, but is rounded
    v->is_cut = captured->was_cut;
    memcpy(v->desc.canvases, v->settings.canvases, sizeof v->desc.canvases);
    if (!captured->has_previous)
        return CULET_OK;
    v->history = (view_history){
        .frame = culet_frame_id(r),
        .settings = captured->previous,
        .projection = view_projection(&r->gpu, &captured->previous),
        .hysteresis = captured->hysteresis,
        .skipped_centers = captured->settings.look.temporal && !captured->history,
    };
    if (!view_has_pixels(&v->settings))
        return CULET_OK;
    if (captured->history)
        TRY(restore_hzb(r, v, captured->history));
    stream s = stream_reading(&r->ctx, capture->sections);
    if (!stream_begin_optional(&s, "PAST", false))
        return s.failure;
    TRY(prepare_targets(r, v, 0));
    return motion_restore(&s, &r->frame, &r->scene, v);
}

static culet_result restore_scene(culet_renderer *renderer, const culet_capture *capture, view *v)
{
    context *ctx = &renderer->ctx;
    restorer r = {
        .renderer = renderer,
        .scene = &renderer->scene,
        .canvases = v->settings.canvases,
        .stream = stream_reading(ctx, capture->sections),
    };
    culet_result result = restore_previous_scene(&r);
    if (result == CULET_OK)
        result = restore_edits(&r);
    if (result == CULET_OK)
        result = restore_view(renderer, capture, v);
    ARRAY_FREE(ctx, &r.textures);
    ARRAY_FREE(ctx, &r.clusters);
    ARRAY_FREE(ctx, &r.meshes);
    ARRAY_FREE(ctx, &r.materials);
    ARRAY_FREE(ctx, &r.instances);
    return result;
}

// Only while nothing has been made for the one that the renderer has.
static void adopt_rasterizer(culet_renderer *r, culet_raster raster)
{
    culet_device_info *info = &r->gpu.info;
    bool is_fresh = culet_frame_id(r) == 0 && r->batches.count == 0;
    if (is_fresh && r->gpu.asked_raster == CULET_RASTER_AUTO &&
        (raster == CULET_RASTER_COMPUTE ? info->compute_raster : info->hardware_raster))
        info->raster = raster;
}

culet_result culet_capture_restore(const culet_capture *capture, culet_renderer *r,
                                   culet_view *made)
{
    REQUIRE(r, "capture or view", capture && made);
    *made = (culet_view){0};
    if (slots_end(&r->scene.meshes.slots) > 0)
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT,
                    "a capture needs a renderer that has never held a mesh");
    TRY(format_check_sections(&r->ctx, capture->sections));
    adopt_rasterizer(r, capture->frame.raster);
    culet_view handle = culet_view_create(r, &capture->info.view);
    culet_result result = CULET_IS_NULL(handle)
                              ? r->ctx.error.code
                              : restore_scene(r, capture, &r->views.items[handle.slot]);
    if (result == CULET_OK)
        *made = handle;
    else if (!CULET_IS_NULL(handle))
        (void)culet_view_destroy(r, handle);
    if (result == CULET_ERROR_ARGUMENT)
        return FAIL(&r->ctx, CULET_ERROR_FORMAT, "in the capture, %s", r->ctx.error.message);
    return result;
}
