#include "gltf/material.h"

#include "gltf/extension.h"
#include "gltf/extras.h"
#include "gltf/texture.h"
#include "gltf/variant.h"
#include "model/material.h"

// ---- Numbers ------------------------------------------------------------------------------------

#define METALLIC "pbrMetallicRoughness/"
#define KHR "extensions/KHR_materials_"
#define GLOSSY KHR "pbrSpecularGlossiness/"
#define TRANSFORM_PART(path, map, part, slot, width, fallback)                                     \
    {path "/extensions/KHR_texture_transform/" part,                                               \
     MATERIAL_TRANSFORMS + (map) * MATERIAL_UV_SLOTS + (slot), width, fallback}
#define TRANSFORM(path, map)                                                                       \
    TRANSFORM_PART(path, map, "offset", MATERIAL_UV_OFFSET, 2, 0),                                 \
        TRANSFORM_PART(path, map, "rotation", MATERIAL_UV_ROTATION, 1, 0),                         \
        TRANSFORM_PART(path, map, "scale", MATERIAL_UV_SCALE, 2, 1)

const gltf_field gltf_material_fields[] = {
    {METALLIC "baseColorFactor", MATERIAL_BASE_COLOR, 4, 1},
    {METALLIC "metallicFactor", MATERIAL_METALLIC, 1, 1},
    {METALLIC "roughnessFactor", MATERIAL_ROUGHNESS, 1, 1},
    {GLOSSY "diffuseFactor", MATERIAL_DIFFUSE, 4, 1},
    {GLOSSY "specularFactor", MATERIAL_GLOSSY_SPECULAR, 3, 1},
    {GLOSSY "glossinessFactor", MATERIAL_GLOSSINESS, 1, 1},
    {"emissiveFactor", MATERIAL_EMISSIVE, 3, 0},
    {KHR "emissive_strength/emissiveStrength", MATERIAL_EMISSIVE_STRENGTH, 1, 1},
    {"alphaCutoff", MATERIAL_ALPHA_CUTOFF, 1, 0.5},
    {"normalTexture/scale", MATERIAL_NORMAL_SCALE, 1, 1},
    {"occlusionTexture/strength", MATERIAL_OCCLUSION_STRENGTH, 1, 1},
    {KHR "transmission/transmissionFactor", MATERIAL_TRANSMISSION, 1, 0},
    {KHR "volume/thicknessFactor", MATERIAL_THICKNESS, 1, 0},
    {KHR "volume/attenuationColor", MATERIAL_ATTENUATION_COLOR, 3, 1},
    {KHR "volume/attenuationDistance", MATERIAL_ATTENUATION_DISTANCE, 1, 0},
    {KHR "ior/ior", MATERIAL_IOR, 1, 1.5},
    {KHR "specular/specularFactor", MATERIAL_SPECULAR, 1, 1},
    {KHR "specular/specularColorFactor", MATERIAL_SPECULAR_COLOR, 3, 1},
    {KHR "clearcoat/clearcoatFactor", MATERIAL_CLEARCOAT, 1, 0},
    {KHR "clearcoat/clearcoatRoughnessFactor", MATERIAL_CLEARCOAT_ROUGHNESS, 1, 0},
    {KHR "clearcoat/clearcoatNormalTexture/scale", MATERIAL_CLEARCOAT_NORMAL_SCALE, 1, 1},
    {KHR "sheen/sheenColorFactor", MATERIAL_SHEEN_COLOR, 3, 0},
    {KHR "sheen/sheenRoughnessFactor", MATERIAL_SHEEN_ROUGHNESS, 1, 0},
    {KHR "iridescence/iridescenceFactor", MATERIAL_IRIDESCENCE, 1, 0},
    {KHR "iridescence/iridescenceIor", MATERIAL_IRIDESCENCE_IOR, 1, 1.3},
    {KHR "iridescence/iridescenceThicknessMinimum", MATERIAL_IRIDESCENCE_THICKNESS, 1, 100},
    {KHR "iridescence/iridescenceThicknessMaximum", MATERIAL_IRIDESCENCE_THICKNESS + 1, 1, 400},
    {KHR "anisotropy/anisotropyStrength", MATERIAL_ANISOTROPY, 1, 0},
    {KHR "anisotropy/anisotropyRotation", MATERIAL_ANISOTROPY_ROTATION, 1, 0},
    TRANSFORM(METALLIC "baseColorTexture", CULET_MAP_BASE_COLOR),
    TRANSFORM(METALLIC "metallicRoughnessTexture", CULET_MAP_METALLIC_ROUGHNESS),
    TRANSFORM("normalTexture", CULET_MAP_NORMAL),
    TRANSFORM("occlusionTexture", CULET_MAP_OCCLUSION),
    TRANSFORM("emissiveTexture", CULET_MAP_EMISSIVE),
    TRANSFORM(GLOSSY "diffuseTexture", MATERIAL_MAP_DIFFUSE),
    TRANSFORM(GLOSSY "specularGlossinessTexture", MATERIAL_MAP_GLOSSY),
    TRANSFORM(KHR "transmission/transmissionTexture", CULET_MAP_TRANSMISSION),
    TRANSFORM(KHR "volume/thicknessTexture", CULET_MAP_THICKNESS),
    TRANSFORM(KHR "specular/specularTexture", CULET_MAP_SPECULAR),
    TRANSFORM(KHR "specular/specularColorTexture", CULET_MAP_SPECULAR_COLOR),
    TRANSFORM(KHR "clearcoat/clearcoatTexture", CULET_MAP_CLEARCOAT),
    TRANSFORM(KHR "clearcoat/clearcoatRoughnessTexture", CULET_MAP_CLEARCOAT_ROUGHNESS),
    TRANSFORM(KHR "clearcoat/clearcoatNormalTexture", CULET_MAP_CLEARCOAT_NORMAL),
    TRANSFORM(KHR "sheen/sheenColorTexture", CULET_MAP_SHEEN_COLOR),
    TRANSFORM(KHR "sheen/sheenRoughnessTexture", CULET_MAP_SHEEN_ROUGHNESS),
    TRANSFORM(KHR "iridescence/iridescenceTexture", CULET_MAP_IRIDESCENCE),
    TRANSFORM(KHR "iridescence/iridescenceThicknessTexture", CULET_MAP_IRIDESCENCE_THICKNESS),
    TRANSFORM(KHR "anisotropy/anisotropyTexture", CULET_MAP_ANISOTROPY),
    {NULL, 0, 0, 0},
};

// ---- Maps ---------------------------------------------------------------------------------------

// Blender writes -1 for a set that it could not find.
static uint32_t read_set(gltf_document *doc, json_t *json, uint32_t fallback)
{
    if (gltf_number(doc, json, "texCoord", 0) < 0)
        return 0;
    uint64_t set = gltf_integer(doc, json, "texCoord", fallback);
    return set < MODEL_NONE ? (uint32_t)set : MODEL_NONE - 1;
}

// Which of the renderer's two sets of UVs is to hold the file's TEXCOORD_`set`, or MODEL_NONE.
static uint32_t place_set(model_material *material, uint32_t set)
{
    for (uint32_t i = 0; i < GLTF_COUNT_OF(material->uv_sets); i++) {
        if (material->uv_sets[i] == MODEL_NONE)
            material->uv_sets[i] = set;
        if (material->uv_sets[i] == set)
            return i;
    }
    return MODEL_NONE;
}

// A material is still itself without the map of an extension, but not without one of its own.
static void report_third_set(gltf_reader *reader, json_t *json, culet_map_kind kind)
{
    if (kind > CULET_MAP_EMISSIVE)
        gltf_omit(reader, AFFECTS_COLOR, "maps of extensions on a third set of UVs");
    else
        gltf_fail_as(reader->doc, CULET_ERROR_LIMIT, json, "texCoord",
                     "is the material's third set of UVs, and the limit is two; bake its texture "
                     "onto one of the others");
}

static model_effect effect_of(const model_material *material, culet_map_kind kind)
{
    bool cuts = kind == CULET_MAP_BASE_COLOR && material->desc.alpha_mode != CULET_ALPHA_OPAQUE;
    return cuts ? AFFECTS_SHAPE : AFFECTS_COLOR;
}

// Alpha is linear in any texture, so a map that reads only alpha may share that of a colour.
static bool is_linear(culet_map_kind kind)
{
    switch (kind) {
    case CULET_MAP_BASE_COLOR:
    case CULET_MAP_EMISSIVE:
    case CULET_MAP_SPECULAR:
    case CULET_MAP_SPECULAR_COLOR:
    case CULET_MAP_GLOSSINESS:
    case CULET_MAP_SHEEN_COLOR:
    case CULET_MAP_SHEEN_ROUGHNESS:
        return false;
    default:
        return true;
    }
}

// Even a map whose image is skipped asks for its UVs, as they steer cooking, and so levels and ties
// in depth.
static void read_map(gltf_reader *reader, json_t *owner, const char *key, culet_map_kind kind,
                     model_material *material)
{
    gltf_document *doc = reader->doc;
    json_t *json = gltf_object(doc, owner, key);
    if (!json)
        return;
    culet_map *map = &material->desc.maps[kind];
    model_effect effect = effect_of(material, kind);
    uint32_t image = gltf_find_image(reader, json, effect, &map->sampler);
    if (image == GLTF_NONE)
        return;
    json_t *transform = gltf_extension(doc, json, "KHR_texture_transform");
    uint32_t set = place_set(material, read_set(doc, transform, read_set(doc, json, 0)));
    if (set == MODEL_NONE) {
        report_third_set(reader, json, kind);
        return;
    }
    map->uv_set = set;
    gltf_omit_extensions(reader, json, effect);
    material->needs_tangents |= kind == CULET_MAP_NORMAL || kind == CULET_MAP_CLEARCOAT_NORMAL;
    if (!reader->model->skips_images || effect == AFFECTS_SHAPE)
        material->textures[kind] =
            gltf_make_texture(reader, gltf_read_image(reader, image), is_linear(kind));
}

// ---- Materials ----------------------------------------------------------------------------------

#define GLOSSY_EXTENSION "KHR_materials_pbrSpecularGlossiness"

static void read_lobe_maps(gltf_reader *reader, json_t *json, model_material *material)
{
    static const struct {
        const char *extension, *key;
        culet_map_kind kind;
    } maps[] = {
        {"KHR_materials_transmission", "transmissionTexture", CULET_MAP_TRANSMISSION},
        {"KHR_materials_volume", "thicknessTexture", CULET_MAP_THICKNESS},
        {"KHR_materials_specular", "specularTexture", CULET_MAP_SPECULAR},
        {"KHR_materials_specular", "specularColorTexture", CULET_MAP_SPECULAR_COLOR},
        {"KHR_materials_clearcoat", "clearcoatTexture", CULET_MAP_CLEARCOAT},
        {"KHR_materials_clearcoat", "clearcoatRoughnessTexture", CULET_MAP_CLEARCOAT_ROUGHNESS},
        {"KHR_materials_clearcoat", "clearcoatNormalTexture", CULET_MAP_CLEARCOAT_NORMAL},
        {"KHR_materials_sheen", "sheenColorTexture", CULET_MAP_SHEEN_COLOR},
        {"KHR_materials_sheen", "sheenRoughnessTexture", CULET_MAP_SHEEN_ROUGHNESS},
        {"KHR_materials_iridescence", "iridescenceTexture", CULET_MAP_IRIDESCENCE},
        {"KHR_materials_iridescence", "iridescenceThicknessTexture",
         CULET_MAP_IRIDESCENCE_THICKNESS},
        {"KHR_materials_anisotropy", "anisotropyTexture", CULET_MAP_ANISOTROPY},
    };
    for (size_t i = 0; i < GLTF_COUNT_OF(maps); i++)
        read_map(reader, gltf_extension(reader->doc, json, maps[i].extension), maps[i].key,
                 maps[i].kind, material);

    // Without a map, the direction of anisotropy follows the tangents, or else some set of UVs.
    if (gltf_extension(reader->doc, json, "KHR_materials_anisotropy")) {
        material->needs_tangents = true;
        if (material->uv_sets[0] == MODEL_NONE)
            material->uv_sets[0] = 0;
    }
}

static void read_maps(gltf_reader *reader, json_t *json, model_material *material)
{
    json_t *glossy = gltf_extension(reader->doc, json, GLOSSY_EXTENSION);
    json_t *metallic = glossy ? NULL : gltf_object(reader->doc, json, "pbrMetallicRoughness");
    read_map(reader, glossy, "diffuseTexture", CULET_MAP_BASE_COLOR, material);
    read_map(reader, metallic, "baseColorTexture", CULET_MAP_BASE_COLOR, material);
    if (material->desc.unlit)
        return;
    read_map(reader, glossy, "specularGlossinessTexture", CULET_MAP_SPECULAR_COLOR, material);
    read_map(reader, glossy, "specularGlossinessTexture", CULET_MAP_GLOSSINESS, material);
    read_map(reader, metallic, "metallicRoughnessTexture", CULET_MAP_METALLIC_ROUGHNESS, material);
    read_map(reader, json, "normalTexture", CULET_MAP_NORMAL, material);
    read_map(reader, json, "occlusionTexture", CULET_MAP_OCCLUSION, material);
    read_map(reader, json, "emissiveTexture", CULET_MAP_EMISSIVE, material);
    if (!glossy)
        read_lobe_maps(reader, json, material);
}

// NULL `json` gives glTF's default material.
static void read_material(gltf_reader *reader, json_t *json, model_material *material)
{
    static const char *const names[] = {[CULET_ALPHA_OPAQUE] = "OPAQUE",
                                        [CULET_ALPHA_BLEND] = "BLEND",
                                        [CULET_ALPHA_MASK] = "MASK"};
    gltf_document *doc = reader->doc;
    *material = model_default_material();
    material->name = gltf_text(doc, json, "name");
    material->extras = gltf_read_extras(doc, json);
    material->is_glossy = gltf_extension(doc, json, GLOSSY_EXTENSION) != NULL;
    culet_material_desc *desc = &material->desc;
    desc->alpha_mode =
        (culet_alpha_mode)gltf_choice(doc, json, "alphaMode", names, GLTF_COUNT_OF(names));
    desc->double_sided = gltf_flag(doc, json, "doubleSided");
    desc->unlit = gltf_extension(doc, json, "KHR_materials_unlit") != NULL;
    read_maps(reader, json, material);

    double numbers[MATERIAL_SLOTS];
    gltf_read_fields(doc, json, gltf_material_fields, numbers);
    model_set_material_numbers(material, numbers);
    gltf_omit_extensions(reader, json, AFFECTS_COLOR);
}

uint32_t gltf_read_material(gltf_reader *reader, json_t *primitive)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    uint32_t index = gltf_material_in_variant(reader, primitive);
    bool is_default = index == GLTF_NONE;
    uint32_t *place = &reader->material_places[is_default ? gltf_count(doc, "materials") : index];
    if (*place == 0) {
        read_material(reader, gltf_item(doc, "materials", index),
                      &model->materials[model->material_count]);
        *place = ++model->material_count;
        model->info.materials += !is_default;
        if (is_default)
            model->default_material = *place;
    }
    gltf_within_limit(doc, primitive, model->material_count, CULET_MAX_MATERIALS, "materials");
    return *place - 1;
}

model_values *gltf_material_values(gltf_reader *reader, uint32_t index)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    if (reader->material_places[index] == 0)
        return NULL;
    model_material *material = &model->materials[reader->material_places[index] - 1];
    if (material->values)
        return material->values;
    model_values *values = gltf_read_values(reader, gltf_item(doc, "materials", index),
                                            gltf_material_fields, MATERIAL_SLOTS);
    if (values)
        model_animate_material(model, material, values);
    return values;
}
