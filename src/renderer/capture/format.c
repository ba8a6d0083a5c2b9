#include "renderer/capture/format.h"

#include "base/stats.h"

#define MAGIC "CULETCAP"

// Those with a capital, which no replay can do without.
#define SIDE_TABLE_TAG(kind, name, tag) tag,
static const char *const needed_sections[] = {"INFO",
                                              "VIEW",
                                              "HIST",
                                              "LODS",
                                              "STAT",
                                              "TRAN",
                                              "PICT",
                                              "ENVI",
                                              "SBOX",
                                              "TEXS",
                                              "MESH",
                                              "MATS",
                                              "INST",
                                              "LITS",
                                              "CANV",
                                              "LENS",
                                              "CLUS",
                                              "HIER",
                                              "DRAW",
                                              "PAST",
                                              "CWRL",
                                              "LOOK",
                                              "LWRL",
                                              "LOBE",
                                              "SURR",
                                              "IMAG",
                                              "LEXP",
                                              "LSHA",
                                              SIDE_TABLES(SIDE_TABLE_TAG)};

culet_result format_check_sections(context *ctx, byte_span sections)
{
    stream s = stream_reading(ctx, sections);
    char tag[5];
    for (byte_span fields; stream_next_section(&s, tag, &fields);) {
        bool is_missed = tag[0] >= 'A' && tag[0] <= 'Z';
        for (size_t i = 0; i < COUNT_OF(needed_sections); i++)
            is_missed &= strcmp(tag, needed_sections[i]) != 0;
        if (is_missed)
            return FAIL(ctx, CULET_ERROR_FORMAT,
                        "the capture needs its %s section to be drawn, and Culet %s does not know "
                        "that: use a newer Culet",
                        tag, culet_version());
    }
    return s.failure;
}

static bool starts_with(const stream *s, const char *text)
{
    return s->rest.size >= strlen(text) && memcmp(s->rest.bytes, text, strlen(text)) == 0;
}

void stream_head(stream *s, uint32_t *version)
{
    if (starts_with(s, "version https://git-lfs"))
        s->failure = FAIL(s->ctx, CULET_ERROR_FORMAT,
                          "a Git LFS pointer, not the capture itself; run `git lfs pull`");
    else if (!s->out && !starts_with(s, MAGIC))
        s->failure = FAIL(s->ctx, CULET_ERROR_FORMAT, "not a Culet capture");
    stream_array(s, &(const void *){MAGIC}, strlen(MAGIC), 1);
    stream_u32(s, version);
    if (stream_is_sound(s) && (*version == 0 || *version > CAPTURE_VERSION))
        s->failure = FAIL(s->ctx, CULET_ERROR_FORMAT,
                          "the capture has format version %u, and Culet %s reads up to %d: use a "
                          "newer Culet",
                          *version, culet_version(), CAPTURE_VERSION);
}

static void stream_vector(stream *s, vec3 *vector)
{
    stream_f64(s, &vector->x, 1);
    stream_f64(s, &vector->y, 1);
    stream_f64(s, &vector->z, 1);
}

static void stream_camera(stream *s, camera *c)
{
    stream_vector(s, &c->eye);
    stream_vector(s, &c->right);
    stream_vector(s, &c->up);
    stream_vector(s, &c->forward);
    stream_flag(s, &c->is_orthographic);
    stream_f64(s, &c->half_height, 1);
    stream_f64(s, &c->near_plane, 1);
    stream_f64(s, &c->far_plane, 1);
}

static void stream_look(stream *s, culet_look *look)
{
    stream_f32(s, &look->exposure, 1);
    stream_flag(s, &look->no_tone_mapping);
    stream_flag(s, &(bool){true}); // unused
    stream_flag(s, &look->no_shadows);
    stream_f64(s, &look->shadow_distance, 1);
    stream_flag(s, &look->plain_background);
    stream_f32(s, look->background, 4);
}

static void stream_settings(stream *s, view_settings *settings)
{
    culet_rect *area = &settings->viewport;
    stream_u32(s, &settings->width);
    stream_u32(s, &settings->height);
    stream_u32(s, &area->x);
    stream_u32(s, &area->y);
    stream_u32(s, &area->width);
    stream_u32(s, &area->height);
    stream_expect(s,
                  MAX(settings->width, settings->height) <= CULET_MAX_VIEW_SIZE &&
                      (uint64_t)area->x + area->width <= settings->width &&
                      (uint64_t)area->y + area->height <= settings->height &&
                      !area->width == !area->height,
                  "a view's size or viewport is out of range");
    STREAM_ENUM(s, settings->mode, CULET_MODE_OCCLUSION, CULET_MODE_FRUSTUM, CULET_MODE_DIRECT,
                CULET_MODE_NONE);
    stream_f32(s, &settings->lod_pixels, 1);
    stream_camera(s, &settings->camera);
    stream_look(s, &settings->look);
    stream_flag(s, &settings->no_scene);
}

static void stream_picture(stream *s, const view_settings *settings, const void **pixels)
{
    stream_array(s, pixels, (uint64_t)settings->viewport.width * settings->viewport.height, 4);
}

// Another number of points is of no use, and the view then starts afresh.
static void stream_hysteresis(stream *s, lod_hysteresis *hysteresis)
{
    uint32_t count = LOD_EYES;
    stream_count(s, &count);
    hysteresis->placed = count == LOD_EYES;
    for (uint32_t i = 0; i < count; i++)
        stream_vector(s, &hysteresis->points[i % LOD_EYES]);
    stream_vector(s, &hysteresis->forward);
    stream_f64(s, &hysteresis->corner, 1);
    stream_f64(s, &hysteresis->scale, 1);
}

static void stream_history(stream *s, captured_frame *frame)
{
    stream_begin(s, "HIST");
    stream_flag(s, &frame->has_previous);
    stream_flag(s, &frame->was_cut);
    if (frame->has_previous)
        stream_settings(s, &frame->previous);
    stream_end(s);
    if (stream_begin_optional(s, "LODS", frame->hysteresis.placed)) {
        stream_hysteresis(s, &frame->hysteresis);
        stream_end(s);
    }
    if (stream_begin_optional(s, "hzb0", frame->history != NULL)) {
        stream_picture(s, &frame->settings, &frame->history);
        stream_end(s);
    }
}

static bool is_plain(const camera_lens *lens)
{
    return lens->aspect == 0 && lens->shift[0] == 0 && lens->shift[1] == 0 &&
           lens->jitter[0] == 0 && lens->jitter[1] == 0;
}

static void stream_lenses(stream *s, captured_frame *frame)
{
    camera_lens *const lenses[] = {&frame->settings.camera.lens, &frame->previous.camera.lens};
    if (!stream_begin_optional(s, "LENS", !is_plain(lenses[0]) || !is_plain(lenses[1])))
        return;
    for (size_t i = 0; i < COUNT_OF(lenses); i++) {
        stream_f64(s, &lenses[i]->aspect, 1);
        stream_f64(s, lenses[i]->shift, 2);
        stream_f64(s, lenses[i]->jitter, 2);
    }
    stream_end(s);
}

static bool has_options(const captured_frame *frame)
{
    const culet_draw_options *draw = &frame->settings.draw;
    const culet_look *look = &frame->settings.look;
    return draw->layers || options_clip(draw) || draw->no_caps || draw->two_sided ||
           draw->solid_glass || draw->line_width != 0 || draw->point_size != 0 || look->edges ||
           !all_within(look->cap_color, 4, 0, 0) || !all_within(look->selection_color, 3, 0, 0) ||
           frame->settings.camera.is_panorama || frame->previous.camera.is_panorama;
}

static void stream_options(stream *s, captured_frame *frame)
{
    culet_draw_options *draw = &frame->settings.draw;
    culet_look *look = &frame->settings.look;
    if (!stream_begin_optional(s, "DRAW", has_options(frame)))
        return;
    stream_u32(s, &draw->layers);
    for (size_t i = 0; i < 6; i++)
        stream_f64(s, draw->clip_planes[i], 4);
    stream_flag(s, &draw->no_caps);
    stream_flag(s, &draw->two_sided);
    stream_flag(s, &draw->solid_glass);
    stream_f32(s, &draw->line_width, 1);
    stream_f32(s, &draw->point_size, 1);
    stream_flag(s, &look->edges);
    stream_f32(s, look->cap_color, 4);
    stream_f32(s, look->selection_color, 3);
    stream_flag(s, &frame->settings.camera.is_panorama);
    stream_flag(s, &frame->previous.camera.is_panorama);
    stream_end(s);
}

static void stream_finish(stream *s, culet_look *look)
{
    if (!stream_begin_optional(s, "LOOK", true)) {
        look->no_ambient_occlusion = look->no_auto_exposure = true;
        return;
    }
    stream_flag(s, &look->no_ambient_occlusion);
    stream_u32(s, &look->samples);
    stream_flag(s, &look->temporal);
    stream_f32(s, &look->render_scale, 1);
    stream_flag(s, &look->lamp_shadows);
    stream_flag(s, &look->no_auto_exposure);
    stream_end(s);
}

static void stream_outputs(stream *s, captured_frame *frame)
{
    static const culet_output outputs[] = {CULET_NORMALS, CULET_MOTION, CULET_BASE_COLOR};
    view_settings *settings = &frame->settings;
    if (!stream_begin_optional(s, "outs", settings->outputs != 0))
        return;
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        bool is_made = settings->outputs >> outputs[i] & 1;
        stream_flag(s, &is_made);
        settings->outputs |= (uint32_t)is_made << outputs[i];
        if (is_made)
            stream_array(s, &frame->pictures[outputs[i]],
                         (uint64_t)settings->viewport.width * settings->viewport.height,
                         output_desc_of(outputs[i])->texel_bytes);
    }
    stream_end(s);
}

static void stream_counts(stream *s, culet_stats *stats)
{
    stream_u32(s, &stats->counts.candidates);
    stream_u32(s, &stats->counts.outside_frustum);
    stream_u32(s, &stats->counts.sub_pixel);
    stream_u32(s, &stats->counts.main);
    stream_u32(s, &stats->counts.deferred);
    stream_u32(s, &stats->counts.post_visible);
    stream_u32(s, &stats->counts.post_occluded);
    stream_u32(s, &stats->counts.history_invalid);
    stream_u32(s, &stats->clusters.tested);
    stream_u32(s, &stats->clusters.drawn);
    stream_u32(s, &stats->clusters.fallbacks);
    stream_u64(s, &stats->triangles);
    stream_u32(s, &stats->draw_calls);
}

static void stream_passes(stream *s, culet_stats *stats)
{
    uint32_t count = stats->pass_count;
    stream_count(s, &count);
    for (uint32_t i = 0; i < count; i++) {
        culet_pass_time pass = s->out ? stats->passes[i] : (culet_pass_time){.name = ""};
        stream_text(s, &pass.name);
        stream_f64(s, &pass.ms, 1);
        if (!s->out)
            stats_add_time(stats, pass.name, pass.ms);
    }
    stream_f64(s, &stats->gpu_ms, 1);
}

static void stream_stats(stream *s, culet_stats *stats)
{
    stream_u64(s, &stats->frame);
    stream_counts(s, stats);
    const char *reset = stats->history_reset ? stats->history_reset : "";
    stream_text(s, &reset);
    stats->history_reset = *reset ? reset : NULL;
    stream_passes(s, stats);
    stream_u64(s, &stats->uploaded_bytes);
    stream_u64(s, &stats->gpu_bytes);
    stream_u64(s, &stats->peak_gpu_bytes);
    stream_f64(s, &stats->cpu_ms, 1);
    stream_f64(s, &stats->seal_ms, 1);
    stream_f64(s, &stats->upload_ms, 1);
    stream_f64(s, &stats->submit_ms, 1);
}

// Without it, the hardware has drawn the frame.
static void stream_raster(stream *s, culet_raster *raster)
{
    if (!stream_begin_optional(s, "rast", *raster == CULET_RASTER_COMPUTE)) {
        *raster = CULET_RASTER_HARDWARE;
        return;
    }
    STREAM_ENUM(s, *raster, CULET_RASTER_HARDWARE, CULET_RASTER_COMPUTE);
    stream_end(s);
}

void stream_frame(stream *s, captured_frame *frame)
{
    stream_begin(s, "INFO");
    stream_text(s, &frame->culet_version);
    stream_text(s, &frame->device);
    stream_text(s, &frame->driver);
    stream_end(s);

    stream_begin(s, "VIEW");
    stream_text(s, &frame->label);
    stream_settings(s, &frame->settings);
    stream_end(s);

    stream_history(s, frame);
    stream_lenses(s, frame);
    stream_options(s, frame);
    stream_finish(s, &frame->settings.look);
    if (stream_begin_optional(s, "CWRL", frame->settings.camera.world != 0)) {
        stream_u32(s, &frame->settings.camera.world);
        stream_end(s);
    }
    stream_raster(s, &frame->raster);

    stream_begin(s, "STAT");
    stream_stats(s, &frame->stats);
    stream_end(s);

    stream_begin(s, "TRAN");
    stream_text(s, &frame->transitions);
    stream_end(s);

    stream_begin(s, "PICT");
    stream_picture(s, &frame->settings, &frame->pictures[CULET_RGBA8]);
    stream_picture(s, &frame->settings, &frame->pictures[CULET_RAW_DEPTH]);
    stream_picture(s, &frame->settings, &frame->pictures[CULET_IDS]);
    stream_end(s);
    stream_outputs(s, frame);
}

static void stream_image(stream *s, culet_environment_image *image)
{
    const void *pixels = image->pixels;
    stream_begin(s, "IMAG");
    stream_u32(s, &image->width);
    stream_u32(s, &image->height);
    stream_array(s, &pixels, (uint64_t)image->width * image->height, 3 * sizeof(float));
    image->pixels = pixels;
    stream_end(s);
}

void stream_environment(stream *s, culet_environment *environment, culet_environment_image *image)
{
    stream_begin(s, "ENVI");
    stream_f32(s, environment->to_sun, 3);
    stream_f32(s, environment->sun, 3);
    stream_f32(s, environment->zenith, 3);
    stream_f32(s, environment->horizon, 3);
    stream_f32(s, environment->ground, 3);
    stream_end(s);
    if (!stream_begin_optional(s, "SURR", true))
        return;
    stream_f32(s, environment->sunward, 3);
    STREAM_ENUM(s, environment->surroundings, CULET_SURROUNDINGS_SKY, CULET_SURROUNDINGS_STUDIO,
                CULET_SURROUNDINGS_IMAGE);
    stream_f32(s, &environment->rotation, 1);
    stream_f32(s, &environment->intensity, 1);
    stream_f32(s, &environment->background_blur, 1);
    stream_end(s);
    if (environment->surroundings == CULET_SURROUNDINGS_IMAGE)
        stream_image(s, image);
}

void stream_scale(stream *s, scene_scale *scale)
{
    stream_begin(s, "SBOX");
    stream_f64(s, scale->box.low, 3);
    stream_f64(s, scale->box.high, 3);
    stream_f64(s, &scale->small_size, 1);
    stream_f64(s, &scale->large_size, 1);
    stream_end(s);
}

uint32_t stream_begin_list(stream *s, const char *tag, uint32_t count)
{
    stream_begin(s, tag);
    stream_count(s, &count);
    return count;
}

void stream_texture(stream *s, culet_texture_desc *texture)
{
    const void *pixels = texture->pixels;
    stream_text(s, &texture->label);
    stream_u32(s, &texture->width);
    stream_u32(s, &texture->height);
    stream_flag(s, &texture->linear);
    stream_array(s, &pixels, (uint64_t)texture->width * texture->height, 4);
    texture->pixels = pixels;
}

static void stream_levels(stream *s, captured_mesh *mesh)
{
    stream_u32(s, &mesh->level_count);
    stream_expect(s, mesh->level_count >= 1 && mesh->level_count <= CULET_MAX_LEVELS,
                  "a mesh has no level, or too many");
    for (uint32_t i = 0; i < mesh->level_count && stream_is_sound(s); i++) {
        culet_level_desc *level = &mesh->levels[i];
        const void *indices = level->indices;
        stream_u32(s, &level->index_count);
        stream_f32(s, &level->error, 1);
        stream_array(s, &indices, level->index_count, sizeof(uint32_t));
        level->indices = indices;
    }
}

void stream_mesh(stream *s, captured_mesh *mesh)
{
    stream_text(s, &mesh->label);
    STREAM_ENUM(s, mesh->topology, CULET_TRIANGLES, CULET_LINES, CULET_POINTS);
    stream_u32(s, &mesh->vertex_count);
    uint64_t vertices = mesh->vertex_count;
    stream_array(s, &mesh->positions, vertices, 3 * sizeof(float));
    stream_optional(s, &mesh->normals, vertices, 2 * sizeof(uint16_t));
    stream_optional(s, &mesh->tangents, vertices, 2 * sizeof(uint16_t));
    stream_optional(s, &mesh->colors, vertices, 4 * sizeof(uint16_t));
    stream_optional(s, &mesh->uvs[0], vertices, 2 * sizeof(float));
    stream_optional(s, &mesh->uvs[1], vertices, 2 * sizeof(float));
    stream_levels(s, mesh);

    stream_u32(s, &mesh->joint_count);
    stream_u32(s, &mesh->influences);
    stream_strided(s, &mesh->joints, vertices * mesh->influences, sizeof(uint16_t));
    stream_strided(s, &mesh->weights, vertices * mesh->influences, sizeof(float));
    stream_array(s, &mesh->joint_pose, mesh->joint_count, 12 * sizeof(float));

    stream_u32(s, &mesh->target_count);
    stream_expect(s, mesh->target_count <= CULET_MAX_TARGETS, "a mesh has too many morph targets");
    stream_array(s, &mesh->target_weights, mesh->target_count, sizeof(float));
}

void stream_clusters(stream *s, captured_clusters *clusters)
{
    stream_u32(s, &clusters->count);
    stream_array(s, &clusters->sizes, clusters->count, sizeof(uint8_t));
}

void stream_hierarchy(stream *s, captured_hierarchy *whole)
{
    culet_hierarchy *desc = &whole->desc;
    stream_flag(s, &whole->is_there);
    if (!whole->is_there)
        return;
    bool *const flags[] = {&desc->streams,    &desc->has_normals, &desc->has_tangents,
                           &desc->has_colors, &desc->has_uvs[0],  &desc->has_uvs[1]};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        stream_flag(s, flags[i]);
    stream_f32(s, desc->alpha_range, 2);
    const void *parents = desc->parents;
    stream_u32(s, &whole->parent_count);
    stream_array(s, &parents, whole->parent_count, sizeof(uint32_t));
    desc->parents = parents;
    stream_count(s, &desc->page_count);
    stream_array(s, &whole->present, desc->page_count, sizeof(uint8_t));
}

void stream_page_info(stream *s, culet_page_info *info)
{
    stream_f32(s, info->min, 3);
    stream_f32(s, info->max, 3);
    stream_f32(s, &info->error, 1);
    stream_u32(s, &info->level);
    stream_u32(s, &info->vertex_count);
    stream_u32(s, &info->cluster_count);
    stream_u32(s, &info->parent_count);
}

void stream_page(stream *s, captured_page *page)
{
    stream_mesh(s, &page->mesh);
    stream_clusters(s, &page->clusters);
    stream_array(s, &page->sources, page->clusters.count, sizeof(uint32_t));
}

void stream_target(stream *s, const captured_mesh *mesh, captured_target *target)
{
    stream_u32(s, &target->vertex_count);
    if (target->vertex_count != mesh->vertex_count)
        stream_array(s, &target->vertices, target->vertex_count, sizeof(uint32_t));
    stream_optional(s, &target->positions, target->vertex_count, 3 * sizeof(float));
    stream_optional(s, &target->normals, target->vertex_count, 3 * sizeof(float));
    stream_optional(s, &target->tangents, target->vertex_count, 3 * sizeof(float));
}

static void stream_texture_use(stream *s, culet_texture *texture, culet_sampler *sampler)
{
    stream_u32(s, &texture->generation);
    if (CULET_IS_NULL(*texture)) { // its sampler is never checked, and may be anything
        stream_array(s, &(const void *){NULL}, 5, sizeof(uint32_t));
        return;
    }
    STREAM_ENUM(s, sampler->wrap_u, CULET_REPEAT, CULET_CLAMP, CULET_MIRROR);
    STREAM_ENUM(s, sampler->wrap_v, CULET_REPEAT, CULET_CLAMP, CULET_MIRROR);
    stream_flag(s, &sampler->nearest_when_magnified);
    stream_flag(s, &sampler->nearest_when_minified);
    STREAM_ENUM(s, sampler->mips, CULET_MIPS_BLENDED, CULET_MIPS_NEAREST, CULET_MIPS_NONE);
}

static void stream_map(stream *s, culet_map *map)
{
    stream_texture_use(s, &map->texture, &map->sampler);
    stream_u32(s, &map->uv_set);
    stream_f32(s, map->transform, 6);
}

void stream_material(stream *s, culet_material_desc *material)
{
    static const culet_map_kind kinds[] = {CULET_MAP_BASE_COLOR, CULET_MAP_METALLIC_ROUGHNESS,
                                           CULET_MAP_NORMAL, CULET_MAP_OCCLUSION,
                                           CULET_MAP_EMISSIVE};
    stream_f32(s, material->base_color, 4);
    stream_f32(s, &material->metallic, 1);
    stream_f32(s, &material->roughness, 1);
    stream_f32(s, material->emissive, 3);
    stream_f32(s, &material->normal_scale, 1);
    stream_f32(s, &material->occlusion_strength, 1);
    STREAM_ENUM(s, material->alpha_mode, CULET_ALPHA_OPAQUE, CULET_ALPHA_BLEND, CULET_ALPHA_MASK);
    stream_f32(s, &material->alpha_cutoff, 1);
    stream_flag(s, &material->double_sided);
    stream_flag(s, &material->unlit);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        stream_map(s, &material->maps[kinds[i]]);
}

void stream_lobes(stream *s, culet_material_desc *m, bool has_any)
{
    static const culet_map_kind kinds[] = {
        CULET_MAP_TRANSMISSION,        CULET_MAP_THICKNESS,        CULET_MAP_SPECULAR,
        CULET_MAP_SPECULAR_COLOR,      CULET_MAP_GLOSSINESS,       CULET_MAP_CLEARCOAT,
        CULET_MAP_CLEARCOAT_ROUGHNESS, CULET_MAP_CLEARCOAT_NORMAL, CULET_MAP_SHEEN_COLOR,
        CULET_MAP_SHEEN_ROUGHNESS,     CULET_MAP_IRIDESCENCE,      CULET_MAP_IRIDESCENCE_THICKNESS,
        CULET_MAP_ANISOTROPY};
    stream_flag(s, &has_any);
    if (!has_any)
        return;
    stream_f32(s, &m->transmission, 1);
    stream_f32(s, &m->thickness, 1);
    stream_f32(s, m->attenuation_color, 3);
    stream_f32(s, &m->attenuation_distance, 1);
    stream_f32(s, &m->ior, 1);
    stream_f32(s, &m->specular, 1);
    stream_f32(s, m->specular_color, 3);
    stream_f32(s, &m->clearcoat, 1);
    stream_f32(s, &m->clearcoat_roughness, 1);
    stream_f32(s, &m->clearcoat_normal_scale, 1);
    stream_f32(s, m->sheen_color, 3);
    stream_f32(s, &m->sheen_roughness, 1);
    stream_f32(s, &m->iridescence, 1);
    stream_f32(s, &m->iridescence_ior, 1);
    stream_f32(s, m->iridescence_thickness, 2);
    stream_f32(s, &m->anisotropy, 1);
    stream_f32(s, &m->anisotropy_rotation, 1);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        stream_map(s, &m->maps[kinds[i]]);
}

void stream_transform(stream *s, culet_transform *transform)
{
    stream_f64(s, transform->position, 3);
    stream_f32(s, transform->basis, 9);
}

void stream_instance(stream *s, captured_instance *instance)
{
    stream_u32(s, &instance->mesh);
    stream_u32(s, &instance->material);
    stream_u32(s, &instance->id);
    stream_u32(s, &instance->order);
    stream_flag(s, &instance->is_new);
    stream_transform(s, &instance->transform);
}

void stream_group(stream *s, captured_group *group)
{
    stream_flag(s, &group->has_new);
    stream_flag(s, &group->moves);
    stream_u32(s, &group->count);
    stream_array(s, &group->members, group->count, sizeof(uint32_t));
}

void stream_light(stream *s, culet_light_desc *light)
{
    STREAM_ENUM(s, light->kind, CULET_LIGHT_POINT, CULET_LIGHT_SPOT, CULET_LIGHT_DIRECTIONAL);
    stream_f64(s, light->position, 3);
    stream_f32(s, light->direction, 3);
    stream_f32(s, light->color, 3);
    stream_f32(s, &light->range, 1);
    stream_f32(s, &light->inner_angle, 1);
    stream_f32(s, &light->outer_angle, 1);
}

void stream_canvas(stream *s, culet_canvas_camera *lens, uint32_t *sprites)
{
    stream_f32(s, lens->position, 2);
    stream_f32(s, lens->anchor, 2);
    stream_f32(s, &lens->zoom, 1);
    stream_f32(s, &lens->rotation, 1);
    stream_count(s, sprites);
}

void stream_sprite(stream *s, culet_sprite_desc *sprite)
{
    stream_i32(s, &sprite->layer);
    stream_f32(s, sprite->position, 2);
    stream_f32(s, sprite->size, 2);
    stream_f32(s, sprite->pivot, 2);
    stream_f32(s, &sprite->rotation, 1);
    stream_f32(s, sprite->color, 4);
    stream_texture_use(s, &sprite->texture, &sprite->sampler);
    stream_f32(s, sprite->uv, 4);
    stream_flag(s, &sprite->clips);
    stream_f32(s, sprite->clip, 4);
}
