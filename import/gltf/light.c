#include "gltf/light.h"

#include "common/vec3.h"
#include "gltf/extension.h"
#include "model/light.h"

#include <inttypes.h>

const gltf_field gltf_light_fields[] = {
    {"color", LIGHT_COLOR, 3, 1},
    {"intensity", LIGHT_INTENSITY, 1, 1},
    {"range", LIGHT_RANGE, 1, 0},
    {"spot/innerConeAngle", LIGHT_INNER_ANGLE, 1, 0},
    {"spot/outerConeAngle", LIGHT_OUTER_ANGLE, 1, PI / 4},
    {NULL, 0, 0, 0},
};

// The file's index of a node's light, or GLTF_NONE.
static uint32_t light_of(gltf_reader *reader, uint32_t node)
{
    gltf_document *doc = reader->doc;
    json_t *use = gltf_extension(doc, gltf_shown_node(reader, node), "KHR_lights_punctual");
    if (!gltf_member(use, "light"))
        return GLTF_NONE;
    uint64_t index = gltf_integer(doc, use, "light", 0);
    if (index < reader->light_count)
        return (uint32_t)index;
    gltf_fail(doc, use, "light", "is %" PRIu64 ", but the file has %" PRIu32 " lights", index,
              reader->light_count);
    return GLTF_NONE;
}

static model_light read_light(gltf_reader *reader, json_t *lights, uint32_t index, uint32_t node)
{
    static const char *const types[] = {[CULET_LIGHT_POINT] = "point",
                                        [CULET_LIGHT_SPOT] = "spot",
                                        [CULET_LIGHT_DIRECTIONAL] = "directional"};
    gltf_document *doc = reader->doc;
    json_t *json = gltf_element(doc, lights, index);
    gltf_require(doc, json, "type");
    uint32_t kind = gltf_choice(doc, json, "type", types, GLTF_COUNT_OF(types));
    if (!reader->light_values[index])
        reader->light_values[index] =
            gltf_read_values(reader, json, gltf_light_fields, LIGHT_SLOTS);
    gltf_omit_extensions(reader, json, AFFECTS_COLOR);
    return (model_light){reader->node_places[node], (culet_light_kind)kind,
                         .values = reader->light_values[index]};
}

bool gltf_read_lights(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    json_t *lights =
        gltf_array(doc, gltf_extension(doc, doc->root, "KHR_lights_punctual"), "lights");
    reader->light_count = (uint32_t)json_array_size(lights);
    reader->light_values =
        (model_values **)gltf_scratch(doc, reader->light_count, sizeof(model_values *));
    uint32_t node_count = gltf_count(doc, "nodes"), count = 0;
    for (uint32_t i = 0; i < node_count; i++)
        count += light_of(reader, i) != GLTF_NONE;
    gltf_within_limit(doc, lights, count, CULET_MAX_LIGHTS, "lights");
    model->lights = gltf_keep(doc, count, sizeof *model->lights);
    for (uint32_t i = 0; i < node_count && !doc->failed; i++) {
        uint32_t index = light_of(reader, i);
        if (index != GLTF_NONE)
            model->lights[model->info.lights++] = read_light(reader, lights, index, i);
    }
    return !doc->failed;
}
