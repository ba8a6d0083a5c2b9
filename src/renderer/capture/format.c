#include "renderer/capture/format.h"

#include "scene/deformation.h"

#define MAGIC "CULETCAP"

void stream_head(stream *s, uint32_t *version)
{
    static const char lfs_pointer[] = "version https://git-lfs";
    if (s->left >= strlen(lfs_pointer) && memcmp(s->at, lfs_pointer, strlen(lfs_pointer)) == 0) {
        s->failure = FAIL(s->ctx, CULET_ERROR_FORMAT,
                          "a Git LFS pointer, not the capture itself; run `git lfs pull`");
        return;
    }
    char magic[8];
    memcpy(magic, MAGIC, sizeof magic);
    STREAM(s, magic);
    if (memcmp(magic, MAGIC, sizeof magic) != 0)
        s->failure = FAIL(s->ctx, CULET_ERROR_FORMAT, "not a Culet capture");
    STREAM(s, *version);
    if (s->failure == CULET_OK && (*version == 0 || *version > CAPTURE_VERSION))
        s->failure = FAIL(s->ctx, CULET_ERROR_FORMAT,
                          "the capture has format version %u, and Culet %s reads up to %d: use a "
                          "newer Culet",
                          *version, culet_version(), CAPTURE_VERSION);
}

#define STREAM_ENUM(s, value)                                                                      \
    do {                                                                                           \
        uint32_t word_ = (value);                                                                  \
        STREAM(s, word_);                                                                          \
        (value) = word_;                                                                           \
    } while (0)

static void stream_look(stream *s, culet_look *look)
{
    STREAM(s, look->exposure);
    stream_flag(s, &look->no_tone_mapping);
    stream_flag(s, &look->no_smoothing);
    stream_flag(s, &look->no_shadows);
    STREAM(s, look->shadow_distance);
    stream_flag(s, &look->plain_background);
    STREAM(s, look->background);
}

static void stream_settings(stream *s, view_settings *settings)
{
    uint32_t mode = settings->mode;
    STREAM(s, settings->width);
    STREAM(s, settings->height);
    STREAM(s, settings->viewport);
    STREAM(s, mode);
    STREAM(s, settings->lod_pixels);
    const culet_rect *area = &settings->viewport;
    stream_expect(s,
                  MAX(settings->width, settings->height) <= CULET_MAX_VIEW_SIZE &&
                      (uint64_t)area->x + area->width <= settings->width &&
                      (uint64_t)area->y + area->height <= settings->height &&
                      !area->width == !area->height && mode <= CULET_MODE_NONE,
                  "a view's size, viewport or mode is out of range");
    settings->mode = (culet_mode)MIN(mode, CULET_MODE_NONE);

    camera *c = &settings->camera;
    STREAM(s, c->eye);
    STREAM(s, c->right);
    STREAM(s, c->up);
    STREAM(s, c->forward);
    stream_flag(s, &c->is_orthographic);
    STREAM(s, c->half_height);
    STREAM(s, c->near_plane);
    STREAM(s, c->far_plane);
    stream_look(s, &settings->look);
    stream_flag(s, &settings->no_scene);
}

static void stream_picture(stream *s, const view_settings *settings, const void **pixels)
{
    stream_array(s, pixels, (uint64_t)settings->viewport.width * settings->viewport.height, 4);
}

static void stream_history(stream *s, captured_frame *frame)
{
    stream_flag(s, &frame->has_previous);
    stream_flag(s, &frame->was_cut);
    stream_flag(s, &frame->has_history);
    if (frame->has_previous)
        stream_settings(s, &frame->previous);
    stream_flag(s, &frame->anchors.placed);
    STREAM(s, frame->anchors.points);
    STREAM(s, frame->anchors.forward);
    STREAM(s, frame->anchors.corner);
    STREAM(s, frame->anchors.scale);
    if (frame->has_history)
        stream_picture(s, &frame->settings, &frame->history);
}

static void stream_stats(stream *s, culet_stats *stats)
{
    STREAM(s, stats->frame);
    STREAM(s, stats->counts);
    STREAM(s, stats->clusters);
    STREAM(s, stats->triangles);
    STREAM(s, stats->draw_calls);
    const char *reset = stats->history_reset ? stats->history_reset : "";
    stream_text(s, &reset);
    stats->history_reset = *reset ? reset : NULL;
    STREAM(s, stats->pass_count);
    stream_expect(s, stats->pass_count <= CULET_MAX_TIMED_PASSES, "it has too many passes");
    for (uint32_t i = 0; i < stats->pass_count && s->failure == CULET_OK; i++) {
        stream_text(s, &stats->passes[i].name);
        STREAM(s, stats->passes[i].ms);
    }
    STREAM(s, stats->gpu_ms);
    STREAM(s, stats->uploaded_bytes);
    STREAM(s, stats->gpu_bytes);
    STREAM(s, stats->peak_gpu_bytes);
    STREAM(s, stats->cpu_ms);
    STREAM(s, stats->seal_ms);
    STREAM(s, stats->upload_ms);
    STREAM(s, stats->submit_ms);
}

void stream_frame(stream *s, captured_frame *frame)
{
    stream_section(s, "INFO");
    stream_text(s, &frame->culet_version);
    stream_text(s, &frame->device);
    stream_text(s, &frame->driver);
    stream_section(s, "VIEW");
    stream_text(s, &frame->label);
    stream_settings(s, &frame->settings);
    stream_section(s, "HIST");
    stream_history(s, frame);
    stream_section(s, "STAT");
    stream_stats(s, &frame->stats);
    stream_section(s, "TRAN");
    stream_text(s, &frame->transitions);
    stream_section(s, "PICT");
    stream_picture(s, &frame->settings, &frame->color);
    stream_picture(s, &frame->settings, &frame->depth);
    stream_picture(s, &frame->settings, &frame->ids);
}

void stream_scene_summary(stream *s, scene_summary *summary)
{
    uint32_t *const counts[] = {&summary->textures,  &summary->meshes, &summary->materials,
                                &summary->instances, &summary->groups, &summary->lights,
                                &summary->canvases};
    uint64_t least_bytes = 0;
    stream_section(s, "SCEN");
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        STREAM(s, *counts[i]);
        least_bytes += (uint64_t)*counts[i] *
                       (counts[i] == &summary->instances ? CAPTURED_TRANSFORM_BYTES : 12);
    }
    stream_flag(s, &summary->has_new_meshes);
    STREAM(s, summary->environment);
    STREAM(s, summary->extent);
    stream_expect(
        s, s->out || (least_bytes <= s->left && summary->canvases <= CULET_MAX_VIEW_CANVASES),
        "it counts more records than the file can hold");
}

void stream_texture(stream *s, culet_texture_desc *texture)
{
    const void *pixels = texture->pixels;
    stream_text(s, &texture->label);
    STREAM(s, texture->width);
    STREAM(s, texture->height);
    stream_flag(s, &texture->linear);
    stream_array(s, &pixels, (uint64_t)texture->width * texture->height, 4);
    texture->pixels = pixels;
}

static void stream_deformation(stream *s, captured_mesh *mesh)
{
    deformation_layout *layout = &mesh->deformation;
    layout->vertex_count = mesh->vertex_count;
    STREAM(s, layout->joint_count);
    STREAM(s, layout->influence_count);
    STREAM(s, layout->target_count);
    STREAM(s, layout->delta_words);
    stream_expect(
        s,
        layout->joint_count <= CULET_MAX_JOINTS &&
            layout->influence_count <= CULET_MAX_INFLUENCES &&
            !layout->joint_count == !layout->influence_count &&
            layout->target_count <= CULET_MAX_TARGETS &&
            (layout->delta_words == 3 || layout->delta_words == 6 || layout->delta_words == 9),
        "a mesh's skin or targets are out of range");
    stream_array(s, &mesh->deformation_words, deformation_lay_out(layout, 0), sizeof(uint32_t));
}

void stream_mesh(stream *s, captured_mesh *mesh)
{
    stream_text(s, &mesh->label);
    STREAM(s, mesh->vertex_count);
    STREAM(s, mesh->attributes);
    STREAM(s, mesh->corners);
    STREAM(s, mesh->level_count);
    stream_expect(s,
                  mesh->level_count >= 1 && mesh->level_count <= CULET_MAX_LEVELS &&
                      !(mesh->attributes & ~ALL_ATTRIBUTES) && mesh->corners >= 1 &&
                      mesh->corners <= 3,
                  "a mesh's levels or attributes are out of range");
    uint64_t indices = 0;
    for (uint32_t i = 0; i < mesh->level_count && s->failure == CULET_OK; i++) {
        STREAM(s, mesh->levels[i]);
        indices += mesh->levels[i].index_count;
    }
    stream_array(s, &mesh->positions, mesh->vertex_count, 3 * sizeof(float));
    stream_array(s, &mesh->attribute_words,
                 (uint64_t)mesh->vertex_count * attribute_words(mesh->attributes), 4);
    stream_array(s, &mesh->indices, indices, sizeof(uint32_t));
    stream_deformation(s, mesh);
}

static void stream_texture_use(stream *s, culet_texture *texture, culet_sampler *sampler)
{
    STREAM(s, texture->generation);
    STREAM_ENUM(s, sampler->wrap_u);
    STREAM_ENUM(s, sampler->wrap_v);
    stream_flag(s, &sampler->nearest_when_magnified);
    stream_flag(s, &sampler->nearest_when_minified);
    STREAM_ENUM(s, sampler->mips);
}

void stream_material(stream *s, culet_material_desc *material)
{
    STREAM(s, material->base_color);
    STREAM(s, material->metallic);
    STREAM(s, material->roughness);
    STREAM(s, material->emissive);
    STREAM(s, material->normal_scale);
    STREAM(s, material->occlusion_strength);
    STREAM_ENUM(s, material->alpha_mode);
    STREAM(s, material->alpha_cutoff);
    stream_flag(s, &material->double_sided);
    stream_flag(s, &material->unlit);
    for (int i = 0; i < CULET_MAP_COUNT; i++) {
        culet_map *map = &material->maps[i];
        stream_texture_use(s, &map->texture, &map->sampler);
        STREAM(s, map->uv_set);
        STREAM(s, map->transform);
    }
}

void stream_light(stream *s, culet_light_desc *light)
{
    STREAM_ENUM(s, light->kind);
    STREAM(s, light->position);
    STREAM(s, light->direction);
    STREAM(s, light->color);
    STREAM(s, light->range);
    STREAM(s, light->inner_angle);
    STREAM(s, light->outer_angle);
}

void stream_canvas(stream *s, culet_canvas_camera *lens, uint32_t *sprites)
{
    STREAM(s, *lens);
    STREAM(s, *sprites);
}

void stream_sprite(stream *s, culet_sprite_desc *sprite)
{
    STREAM(s, sprite->layer);
    STREAM(s, sprite->position);
    STREAM(s, sprite->size);
    STREAM(s, sprite->pivot);
    STREAM(s, sprite->rotation);
    STREAM(s, sprite->color);
    stream_texture_use(s, &sprite->texture, &sprite->sampler);
    STREAM(s, sprite->uv);
    stream_flag(s, &sprite->clips);
    STREAM(s, sprite->clip);
}

void stream_instance(stream *s, captured_instance *instance)
{
    STREAM(s, instance->mesh);
    STREAM(s, instance->material);
    STREAM(s, instance->id);
    STREAM(s, instance->order);
    STREAM(s, instance->flags);
    stream_value(s, &instance->transform, CAPTURED_TRANSFORM_BYTES);
}

void stream_group(stream *s, captured_group *group)
{
    STREAM(s, group->flags);
    STREAM(s, group->count);
    stream_expect(s, group->count >= 1 && group->count <= GROUP_SIZE,
                  "a group is empty or too large");
    if (s->failure != CULET_OK)
        return;
    stream_value(s, group->members, group->count * sizeof group->members[0]);
    for (uint32_t i = 0; (group->flags & CAPTURED_HAS_MOVED) && i < group->count; i++)
        stream_value(s, &group->previous[i], CAPTURED_TRANSFORM_BYTES);
}
