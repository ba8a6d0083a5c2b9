#include "loader.h"

#include <math.h>

enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND };

// NULL `json` gives glTF's default material.
static gltf_material read_material(gltf_document *doc, json_t *json)
{
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND"};
    uint32_t mode = gltf_choice(doc, json, "alphaMode", alpha_modes, GLTF_COUNT_OF(alpha_modes));
    double color[4] = {1, 1, 1, 1};
    gltf_numbers(doc, gltf_object(doc, json, "pbrMetallicRoughness"), "baseColorFactor", color, 4);

    gltf_material material = {
        .blended = mode == ALPHA_BLEND,
        .double_sided = gltf_flag(doc, json, "doubleSided"),
        .cut_away = mode == ALPHA_MASK && color[3] < gltf_number(doc, json, "alphaCutoff", 0.5),
    };
    if (!material.blended)
        color[3] = 1;
    for (int i = 0; i < 4; i++)
        material.base_color[i] = (float)fmin(fmax(color[i], 0), 1);
    return material;
}

uint32_t gltf_read_material(gltf_loader *loader, json_t *primitive)
{
    gltf_document *doc = loader->doc;
    culet_model *model = loader->model;
    uint32_t index = gltf_link(doc, primitive, "material", "materials");
    bool is_default = index == GLTF_NONE;
    uint32_t *place = &loader->material_places[is_default ? gltf_count(doc, "materials") : index];
    if (*place == 0) {
        model->materials[model->material_count] =
            read_material(doc, gltf_item(doc, "materials", index));
        *place = ++model->material_count;
        model->info.materials += !is_default;
    }
    if (model->material_count > CULET_MAX_MATERIALS)
        gltf_fail_as(doc, CULET_ERROR_LIMIT, primitive, "material",
                     "the scene has more than the limit of %d materials", CULET_MAX_MATERIALS);
    return model->materials[*place - 1].cut_away ? GLTF_NONE : *place - 1;
}
