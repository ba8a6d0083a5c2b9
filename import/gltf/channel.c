#include "gltf/channel.h"

#include "gltf/camera.h"
#include "gltf/deformer.h"
#include "gltf/light.h"
#include "gltf/material.h"
#include "model/values.h"

#include <string.h>

// DRIVES once the channel is bound. IDLE is for what cannot show, such as a part of another scene.
typedef enum binding { UNKNOWN, IDLE, DRIVES } binding;

// Each takes something off the start of `*path`, if that is there.
static bool take_text(const char **path, const char *text)
{
    bool is_there = strncmp(*path, text, strlen(text)) == 0;
    *path += is_there ? strlen(text) : 0;
    return is_there;
}

static bool take_index(const char **path, size_t count, uint32_t *index)
{
    const char *at = *path;
    uint64_t number = 0;
    for (; *at >= '0' && *at <= '9' && number < count; at++)
        number = 10 * number + (uint64_t)(*at - '0');
    if (at == *path || number >= count || (*at && *at != '/'))
        return false;
    *index = (uint32_t)number;
    *path = at + (*at == '/');
    return true;
}

// ---- Values -------------------------------------------------------------------------------------

static binding drive(gltf_reader *reader, model_values *values, uint32_t slot, uint32_t width,
                     gltf_channel *read)
{
    if (!values)
        return IDLE;
    model_animate_values(reader->model, values);
    read->channel.property = MODEL_NUMBERS;
    read->channel.numbers = values;
    read->channel.target = values->next + slot;
    read->channel.width = width;
    return DRIVES;
}

static binding bind_field(gltf_reader *reader, const gltf_field *fields, model_values *values,
                          const char *path, gltf_channel *read)
{
    for (const gltf_field *field = fields; field->path; field++)
        if (strcmp(path, field->path) == 0)
            return drive(reader, values, field->slot, field->width, read);
    return values ? UNKNOWN : IDLE;
}

// "weights" is all of them, and "weights/2" is one. Returns false for any other path.
static bool find_weights(const char *path, uint32_t count, uint32_t *first, gltf_channel *read)
{
    *first = 0;
    read->is_list = strcmp(path, "weights") == 0;
    read->channel.width = read->is_list ? count : 1;
    return read->is_list ||
           (take_text(&path, "weights/") && take_index(&path, count, first) && !*path);
}

static binding bind_mesh(gltf_reader *reader, uint32_t index, const char *path, gltf_channel *read)
{
    uint32_t place = reader->mesh_places[index], first;
    if (place == 0)
        return IDLE;
    const model_mesh *mesh = &reader->model->meshes[place - 1];
    return find_weights(path, mesh->target_count, &first, read)
               ? drive(reader, mesh->weights, first, read->channel.width, read)
               : UNKNOWN;
}

// ---- Nodes --------------------------------------------------------------------------------------

static binding bind_node(gltf_reader *reader, uint32_t index, const char *path, gltf_channel *read)
{
    static const char *const paths[] = {
        [MODEL_TRANSLATION] = "translation",
        [MODEL_ROTATION] = "rotation",
        [MODEL_SCALE] = "scale",
        [MODEL_VISIBILITY] = "extensions/KHR_node_visibility/visible",
    };
    uint32_t place = reader->node_places[index], first;
    if (place == GLTF_NONE)
        return IDLE;
    for (uint32_t i = 0; i < GLTF_COUNT_OF(paths); i++)
        if (strcmp(path, paths[i]) == 0) {
            read->channel.node = place;
            read->channel.property = i;
            read->channel.width =
                i == MODEL_VISIBILITY ? 1 : (uint32_t)model_property_width((model_property)i);
            return DRIVES;
        }
    model_node *node = &reader->model->nodes[place];
    uint32_t count = node->mesh ? node->mesh->target_count : 0;
    if (!find_weights(path, count, &first, read))
        return UNKNOWN;
    if (count == 0 || !gltf_make_deformer(reader, gltf_item(reader->doc, "nodes", index), node))
        return IDLE;
    read->channel.property = MODEL_WEIGHTS;
    read->channel.node = place;
    read->channel.target = node->deformer->next + first;
    return DRIVES;
}

// ---- Pointers -----------------------------------------------------------------------------------

// Leaves in `*path` what follows the index of the pointer's owner, if it has one.
static binding follow(gltf_reader *reader, const char **path, gltf_channel *read)
{
    gltf_document *doc = reader->doc;
    const char *rest = *path;
    uint32_t index;
    binding result = UNKNOWN;
    if (take_text(&rest, "/nodes/")) {
        if (!take_index(&rest, gltf_count(doc, "nodes"), &index))
            return UNKNOWN;
        result = bind_node(reader, index, rest, read);
    } else if (take_text(&rest, "/meshes/")) {
        if (!take_index(&rest, gltf_count(doc, "meshes"), &index))
            return UNKNOWN;
        result = bind_mesh(reader, index, rest, read);
    } else if (take_text(&rest, "/materials/")) {
        if (!take_index(&rest, gltf_count(doc, "materials"), &index))
            return UNKNOWN;
        result = bind_field(reader, gltf_material_fields, gltf_material_values(reader, index), rest,
                            read);
    } else if (take_text(&rest, "/cameras/")) {
        if (!take_index(&rest, gltf_count(doc, "cameras"), &index))
            return UNKNOWN;
        result = bind_field(reader, gltf_camera_fields, reader->camera_values[index], rest, read);
    } else if (take_text(&rest, "/extensions/KHR_lights_punctual/lights/")) {
        if (!take_index(&rest, reader->light_count, &index))
            return UNKNOWN;
        result = bind_field(reader, gltf_light_fields, reader->light_values[index], rest, read);
    }
    *path = rest;
    return result;
}

// Many properties of one extension are one kind of thing. What `extras` holds is no part of the
// picture.
static void name_omission(gltf_reader *reader, const char *pointer, const char *path)
{
    if (strstr(pointer, "/extras/"))
        return;
    take_text(&path, "/");
    size_t length = take_text(&path, "extensions/") ? strcspn(path, "/") : strlen(path);
    gltf_omit(reader, take_text(&pointer, "/materials/") ? AFFECTS_COLOR : AFFECTS_SHAPE,
              "animation of %.*s", length < 80 ? (int)length : 80, *path ? path : "nothing");
}

bool gltf_bind_channel(gltf_reader *reader, json_t *target, gltf_channel *read)
{
    gltf_document *doc = reader->doc;
    uint32_t node = gltf_link(doc, target, "node", "nodes");
    const char *path = gltf_string(doc, target, "path", "");
    const char *pointer =
        gltf_string(doc, gltf_extension(doc, target, "KHR_animation_pointer"), "pointer", NULL);
    binding result;
    if (pointer) {
        path = pointer;
        result = follow(reader, &path, read);
    } else if (node != GLTF_NONE) {
        result = bind_node(reader, node, path, read);
    } else {
        result = gltf_member(target, "extensions") ? UNKNOWN : IDLE;
    }
    if (result == UNKNOWN)
        name_omission(reader, pointer ? pointer : "", path);
    return result == DRIVES;
}
