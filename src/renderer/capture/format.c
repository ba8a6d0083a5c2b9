#include "renderer/capture/format.h"

#define MAGIC "CULETCAP"

void stream_head(stream *s, uint32_t *version)
{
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
    settings->mode = (culet_mode)mode;

    camera *c = &settings->camera;
    STREAM(s, c->eye);
    STREAM(s, c->right);
    STREAM(s, c->up);
    STREAM(s, c->forward);
    stream_flag(s, &c->is_orthographic);
    STREAM(s, c->half_height);
    STREAM(s, c->near_plane);
    STREAM(s, c->far_plane);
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

void stream_scene_counts(stream *s, scene_counts *counts)
{
    stream_section(s, "SCEN");
    STREAM(s, counts->meshes);
    STREAM(s, counts->materials);
    STREAM(s, counts->instances);
    STREAM(s, counts->groups);
    stream_flag(s, &counts->has_new_meshes);
    uint64_t records = (uint64_t)counts->meshes + counts->materials + counts->groups;
    stream_expect(s,
                  s->out || 8 * records + (uint64_t)CAPTURED_TRANSFORM_BYTES * counts->instances <=
                                s->left,
                  "it counts more records than the file can hold");
}

void stream_mesh(stream *s, captured_mesh *mesh)
{
    stream_text(s, &mesh->label);
    STREAM(s, mesh->vertex_count);
    STREAM(s, mesh->attributes);
    STREAM(s, mesh->level_count);
    stream_expect(s,
                  mesh->level_count >= 1 && mesh->level_count <= CULET_MAX_LEVELS &&
                      !(mesh->attributes & ~ALL_ATTRIBUTES),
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
}

void stream_material(stream *s, culet_material_desc *material)
{
    uint32_t alpha_mode = material->alpha_mode;
    STREAM(s, material->base_color);
    STREAM(s, alpha_mode);
    stream_flag(s, &material->double_sided);
    material->alpha_mode = (culet_alpha_mode)alpha_mode;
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

// FNV-1a, by words rather than bytes.
uint64_t capture_checksum(const unsigned char *bytes, size_t size)
{
    uint64_t sum = 0xCBF29CE484222325U;
    for (size_t i = 0; i + 4 <= size; i += 4) {
        uint32_t word;
        memcpy(&word, bytes + i, sizeof word);
        sum = (sum ^ word) * 0x100000001B3U;
    }
    return sum;
}
