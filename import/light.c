// KHR_lights_punctual.
#include "loader.h"

#include <float.h>
#include <inttypes.h>

static void read_cone(gltf_document *doc, json_t *json, culet_light_desc *light)
{
    // To the renderer, an outer angle of 0 would mean the default.
    const float narrowest = 1e-4F;
    light->outer_angle = gltf_clamp(gltf_number(doc, json, "outerConeAngle", GLTF_PI / 4),
                                    narrowest, (float)(GLTF_PI / 2));
    light->inner_angle =
        gltf_clamp(gltf_number(doc, json, "innerConeAngle", 0), 0, light->outer_angle - narrowest);
}

static culet_light_desc read_light(gltf_document *doc, json_t *json)
{
    static const char *const types[] = {[CULET_LIGHT_POINT] = "point",
                                        [CULET_LIGHT_SPOT] = "spot",
                                        [CULET_LIGHT_DIRECTIONAL] = "directional"};
    gltf_require(doc, json, "type");
    culet_light_desc light = {
        .kind = (culet_light_kind)gltf_choice(doc, json, "type", types, GLTF_COUNT_OF(types))};
    double color[3] = {1, 1, 1}, intensity = gltf_number(doc, json, "intensity", 1);
    gltf_numbers(doc, json, "color", color, 3);
    for (int i = 0; i < 3; i++)
        light.color[i] = gltf_clamp(color[i] * intensity, 0, FLT_MAX);
    if (light.kind != CULET_LIGHT_DIRECTIONAL)
        light.range = gltf_clamp(gltf_number(doc, json, "range", 0), 0, FLT_MAX);
    if (light.kind == CULET_LIGHT_SPOT)
        read_cone(doc, gltf_object(doc, json, "spot"), &light);
    return light;
}

static json_t *light_of(gltf_loader *loader, uint32_t node, json_t *lights)
{
    gltf_document *doc = loader->doc;
    json_t *use = gltf_extension(doc, gltf_shown_node(loader, node), "KHR_lights_punctual");
    if (!gltf_member(use, "light"))
        return NULL;
    uint64_t index = gltf_integer(doc, use, "light", 0);
    if (index < json_array_size(lights))
        return gltf_element(doc, lights, (size_t)index);
    gltf_fail(doc, use, "light", "is %" PRIu64 ", but the file has %zu lights", index,
              json_array_size(lights));
    return NULL;
}

bool gltf_read_lights(gltf_loader *loader)
{
    gltf_document *doc = loader->doc;
    culet_model *model = loader->model;
    json_t *lights =
        gltf_array(doc, gltf_extension(doc, doc->root, "KHR_lights_punctual"), "lights");
    uint32_t node_count = gltf_count(doc, "nodes"), count = 0;
    for (uint32_t i = 0; i < node_count; i++)
        count += light_of(loader, i, lights) != NULL;
    gltf_within_limit(doc, lights, count, CULET_MAX_LIGHTS, "lights");
    model->lights = gltf_keep(doc, count, sizeof *model->lights);
    for (uint32_t i = 0; i < node_count && !doc->failed; i++) {
        json_t *json = light_of(loader, i, lights);
        if (json)
            model->lights[model->info.lights++] =
                (gltf_light){loader->node_places[i], read_light(doc, json)};
    }
    return !doc->failed;
}

culet_light_desc gltf_posed_light(const culet_model *model, uint32_t index)
{
    culet_light_desc light = model->lights[index].desc;
    gltf_affine world = model->nodes[model->lights[index].node].world;
    gltf_normalize(world.axes[2], 3);
    for (int i = 0; i < 3; i++) {
        light.position[i] = world.origin[i];
        light.direction[i] = (float)-world.axes[2][i];
    }
    return light;
}
