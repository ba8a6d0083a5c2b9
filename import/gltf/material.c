#include "gltf/material.h"

#include "gltf/extension.h"
#include "gltf/extras.h"
#include "gltf/texture.h"
#include "gltf/variant.h"
#include "model/material.h"

// ---- Numbers ------------------------------------------------------------------------------------

#define METALLIC "pbrMetallicRoughness/"
#define GLOSSY "extensions/KHR_materials_pbrSpecularGlossiness/"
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
    {GLOSSY "specularFactor", MATERIAL_SPECULAR, 3, 1},
    {GLOSSY "glossinessFactor", MATERIAL_GLOSSINESS, 1, 1},
    {"emissiveFactor", MATERIAL_EMISSIVE, 3, 0},
    {"extensions/KHR_materials_emissive_strength/emissiveStrength", MATERIAL_EMISSIVE_STRENGTH, 1,
     1},
    {"alphaCutoff", MATERIAL_ALPHA_CUTOFF, 1, 0.5},
    {"normalTexture/scale", MATERIAL_NORMAL_SCALE, 1, 1},
    {"occlusionTexture/strength", MATERIAL_OCCLUSION_STRENGTH, 1, 1},
    TRANSFORM(METALLIC "baseColorTexture", CULET_MAP_BASE_COLOR),
    TRANSFORM(METALLIC "metallicRoughnessTexture", CULET_MAP_METALLIC_ROUGHNESS),
    TRANSFORM("normalTexture", CULET_MAP_NORMAL),
    TRANSFORM("occlusionTexture", CULET_MAP_OCCLUSION),
    TRANSFORM("emissiveTexture", CULET_MAP_EMISSIVE),
    TRANSFORM(GLOSSY "diffuseTexture", MATERIAL_MAP_DIFFUSE),
    TRANSFORM(GLOSSY "specularGlossinessTexture", MATERIAL_MAP_SPECULAR),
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

// Which of the renderer's two sets of UVs is to hold the file's TEXCOORD_`set`.
static uint32_t place_set(gltf_document *doc, json_t *json, model_material *material, uint32_t set)
{
    for (uint32_t i = 0; i < GLTF_COUNT_OF(material->uv_sets); i++) {
        if (material->uv_sets[i] == MODEL_NONE)
            material->uv_sets[i] = set;
        if (material->uv_sets[i] == set)
            return i;
    }
    gltf_fail_as(doc, CULET_ERROR_LIMIT, json, "texCoord",
                 "is the material's third set of UVs, and the limit is two; bake its texture onto "
                 "one of the others");
    return 0;
}

static model_effect effect_of(const model_material *material, culet_map_kind kind)
{
    bool cuts = kind == CULET_MAP_BASE_COLOR && material->desc.alpha_mode == CULET_ALPHA_MASK;
    return cuts ? AFFECTS_SHAPE : AFFECTS_COLOR;
}

static bool is_wanted(const gltf_reader *reader, const model_material *material,
                      culet_map_kind kind)
{
    return !reader->model->skips_images || effect_of(material, kind) == AFFECTS_SHAPE;
}

// Reads all of a map but its texture, and returns its image in the file, or GLTF_NONE. Even a map
// that is not wanted asks for its UVs, as they steer cooking, and so levels and ties in depth.
static uint32_t place_map(gltf_reader *reader, json_t *owner, const char *key, culet_map_kind kind,
                          model_material *material)
{
    gltf_document *doc = reader->doc;
    json_t *json = gltf_object(doc, owner, key);
    if (!json)
        return GLTF_NONE;
    culet_map *map = &material->desc.maps[kind];
    uint32_t image = gltf_find_image(reader, json, effect_of(material, kind), &map->sampler);
    if (image == GLTF_NONE)
        return GLTF_NONE;
    json_t *transform = gltf_extension(doc, json, "KHR_texture_transform");
    map->uv_set = place_set(doc, json, material, read_set(doc, transform, read_set(doc, json, 0)));
    gltf_omit_extensions(reader, json, effect_of(material, kind));
    return image;
}

static void read_map(gltf_reader *reader, json_t *owner, const char *key, culet_map_kind kind,
                     model_material *material)
{
    uint32_t image = place_map(reader, owner, key, kind, material);
    if (image == GLTF_NONE)
        return;
    material->needs_tangents |= kind == CULET_MAP_NORMAL;
    if (is_wanted(reader, material, kind))
        material->textures[kind] =
            gltf_make_texture(reader, gltf_read_image(reader, image),
                              kind != CULET_MAP_BASE_COLOR && kind != CULET_MAP_EMISSIVE);
}

// ---- Specular-glossiness ------------------------------------------------------------------------

static json_t *glossy_part(gltf_document *doc, json_t *material)
{
    return gltf_extension(doc, material, "KHR_materials_pbrSpecularGlossiness");
}

// The diffuse map takes the place of the base colour's, and the other that of metallic-roughness.
static void place_glossy_maps(gltf_reader *reader, json_t *json, model_material *material,
                              uint32_t images[2])
{
    json_t *glossy = glossy_part(reader->doc, json);
    images[0] = place_map(reader, glossy, "diffuseTexture", CULET_MAP_BASE_COLOR, material);
    images[1] = place_map(reader, material->desc.unlit ? NULL : glossy, "specularGlossinessTexture",
                          CULET_MAP_METALLIC_ROUGHNESS, material);
    for (int i = 0; i < 2; i++) {
        int from = images[i] == GLTF_NONE ? !i : i;
        material->desc.maps[i] = material->desc.maps[from];
        material->file_maps[i] = (uint8_t)(MATERIAL_MAP_DIFFUSE + from);
    }
}

static uint64_t driven_among(const model_material *material, int first, int count)
{
    return material->values ? material->values->driven >> first & ((1U << count) - 1) : 0;
}

// Whether a texel of one map always meets the same part of the other.
static bool maps_lie_alike(const model_material *material)
{
    const culet_map *a = &material->desc.maps[0], *b = &material->desc.maps[1];
    for (int i = 0; i < 6; i++)
        if (a->transform[i] != b->transform[i])
            return false;
    int slots[2];
    for (int i = 0; i < 2; i++)
        slots[i] = MATERIAL_TRANSFORMS + material->file_maps[i] * MATERIAL_UV_SLOTS;
    return a->uv_set == b->uv_set && driven_among(material, slots[0], MATERIAL_UV_SLOTS) ==
                                         driven_among(material, slots[1], MATERIAL_UV_SLOTS);
}

static void convert_by_texel(gltf_reader *reader, model_material *material,
                             const uint32_t images[2], const model_glossy *factors)
{
    model_conversion conversion = {.factors = *factors};
    for (int i = 0; i < 2; i++) {
        uint32_t place = images[i] == GLTF_NONE ? MODEL_NONE : gltf_read_image(reader, images[i]);
        conversion.sources[i] = place == MODEL_NONE ? NULL : &reader->model->images[place];
        conversion.samplers[i] = material->desc.maps[i].sampler;
    }
    bool lie_alike = maps_lie_alike(material);
    if (!lie_alike)
        gltf_omit(reader, AFFECTS_COLOR,
                  "detail of specular maps that are laid out unlike their diffuse maps");
    bool is_animated =
        driven_among(material, MATERIAL_DIFFUSE, MATERIAL_GLOSSINESS + 1 - MATERIAL_DIFFUSE) != 0;
    for (int i = 0; i < 2 && !reader->doc->failed; i++) {
        conversion.kind = (culet_map_kind)i;
        conversion.averaged[i] = false;
        conversion.averaged[!i] = !lie_alike;
        if (is_wanted(reader, material, conversion.kind))
            material->textures[i] = gltf_make_texture(
                reader, gltf_add_conversion(reader, &conversion, is_animated), i > 0);
    }
}

// A surface that is never metal needs its diffuse map alone, as it is.
static void texture_glossy_material(gltf_reader *reader, json_t *json, model_material *material)
{
    uint32_t images[2];
    place_glossy_maps(reader, json, material, images);
    bool has_map =
        images[0] != GLTF_NONE || (images[1] != GLTF_NONE && !reader->model->skips_images);
    if (!has_map || !is_wanted(reader, material, CULET_MAP_BASE_COLOR))
        return;
    double numbers[MATERIAL_SLOTS];
    gltf_read_fields(reader->doc, json, gltf_material_fields, numbers);
    model_glossy factors = model_glossy_factors(numbers);
    bool may_be_metal = images[1] != GLTF_NONE || driven_among(material, MATERIAL_SPECULAR, 3);
    for (int i = 0; i < 3; i++)
        may_be_metal |= factors.specular[i] > MODEL_DIELECTRIC;

    material->is_converted_by_texel = may_be_metal && !material->desc.unlit;
    model_set_material_numbers(material, numbers);
    if (material->is_converted_by_texel)
        convert_by_texel(reader, material, images, &factors);
    else
        material->textures[CULET_MAP_BASE_COLOR] =
            gltf_make_texture(reader, gltf_read_image(reader, images[0]), false);
}

bool gltf_texture_glossy_materials(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    uint32_t count = gltf_count(doc, "materials");
    for (uint32_t i = 0; i < count && !doc->failed; i++) {
        uint32_t place = reader->material_places[i];
        if (place > 0 && reader->model->materials[place - 1].is_glossy)
            texture_glossy_material(reader, gltf_item(doc, "materials", i),
                                    &reader->model->materials[place - 1]);
    }
    return !doc->failed;
}

// ---- Materials ----------------------------------------------------------------------------------

static void read_maps(gltf_reader *reader, json_t *json, model_material *material)
{
    json_t *metallic = gltf_object(reader->doc, json, "pbrMetallicRoughness");
    if (material->is_glossy) {
        place_glossy_maps(reader, json, material, (uint32_t[2]){0});
    } else {
        read_map(reader, metallic, "baseColorTexture", CULET_MAP_BASE_COLOR, material);
        if (!material->desc.unlit)
            read_map(reader, metallic, "metallicRoughnessTexture", CULET_MAP_METALLIC_ROUGHNESS,
                     material);
    }
    if (material->desc.unlit)
        return;
    read_map(reader, json, "normalTexture", CULET_MAP_NORMAL, material);
    read_map(reader, json, "occlusionTexture", CULET_MAP_OCCLUSION, material);
    read_map(reader, json, "emissiveTexture", CULET_MAP_EMISSIVE, material);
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
    material->is_glossy = glossy_part(doc, json) != NULL;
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
