#include "model/material.h"

#include "model/values.h"

#include <float.h>
#include <math.h>

model_material model_default_material(void)
{
    model_material material = {.desc = culet_material_defaults(),
                               .uv_sets = {MODEL_NONE, MODEL_NONE}};
    for (int i = 0; i < CULET_MAP_COUNT; i++)
        material.textures[i] = MODEL_NONE;
    return material;
}

static void apply_transform(const double *numbers, float transform[6])
{
    const double *offset = numbers + MATERIAL_UV_OFFSET, *scale = numbers + MATERIAL_UV_SCALE;
    double angle = numbers[MATERIAL_UV_ROTATION];

    // V points down, so a turn that looks counter-clockwise takes U towards -V.
    const double values[6] = {scale[0] * cos(angle),
                              -scale[0] * sin(angle),
                              scale[1] * sin(angle),
                              scale[1] * cos(angle),
                              offset[0],
                              offset[1]};
    for (int i = 0; i < 6; i++)
        transform[i] = model_clamp(values[i], -FLT_MAX, FLT_MAX);
}

static void apply_lobes(const double *numbers, culet_material_desc *desc)
{
    const float most = 1e12F;
    const struct {
        float *to;
        int slot, width;
        float low, high;
    } fields[] = {
        {&desc->transmission, MATERIAL_TRANSMISSION, 1, 0, 1},
        {&desc->thickness, MATERIAL_THICKNESS, 1, 0, most},
        {desc->attenuation_color, MATERIAL_ATTENUATION_COLOR, 3, 0, 1},
        {&desc->attenuation_distance, MATERIAL_ATTENUATION_DISTANCE, 1, 0, FLT_MAX},
        {&desc->ior, MATERIAL_IOR, 1, numbers[MATERIAL_IOR] == 0 ? 0 : 1, CULET_MAX_IOR},
        {&desc->specular, MATERIAL_SPECULAR, 1, 0, 1},
        {desc->specular_color, MATERIAL_SPECULAR_COLOR, 3, 0, most},
        {&desc->clearcoat, MATERIAL_CLEARCOAT, 1, 0, 1},
        {&desc->clearcoat_roughness, MATERIAL_CLEARCOAT_ROUGHNESS, 1, 0, 1},
        {&desc->clearcoat_normal_scale, MATERIAL_CLEARCOAT_NORMAL_SCALE, 1, -FLT_MAX, FLT_MAX},
        {desc->sheen_color, MATERIAL_SHEEN_COLOR, 3, 0, 1},
        {&desc->sheen_roughness, MATERIAL_SHEEN_ROUGHNESS, 1, 0, 1},
        {&desc->iridescence, MATERIAL_IRIDESCENCE, 1, 0, 1},
        {&desc->iridescence_ior, MATERIAL_IRIDESCENCE_IOR, 1, 1, CULET_MAX_IOR},
        {desc->iridescence_thickness, MATERIAL_IRIDESCENCE_THICKNESS, 2, 0, most},
        {&desc->anisotropy, MATERIAL_ANISOTROPY, 1, 0, 1},
        {&desc->anisotropy_rotation, MATERIAL_ANISOTROPY_ROTATION, 1, -FLT_MAX, FLT_MAX},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        for (int k = 0; k < fields[i].width; k++)
            fields[i].to[k] =
                model_clamp(numbers[fields[i].slot + k], fields[i].low, fields[i].high);
}

// With an infinite index of refraction, the specular colour is itself what is reflected head-on.
static void apply_glossy(const double *numbers, culet_material_desc *desc)
{
    desc->metallic = desc->ior = 0;
    desc->roughness = 1 - model_clamp(numbers[MATERIAL_GLOSSINESS], 0, 1);
    desc->specular = 1;
    for (int i = 0; i < 3; i++)
        desc->specular_color[i] = model_clamp(numbers[MATERIAL_GLOSSY_SPECULAR + i], 0, 1);
}

// The map of the file whose transform one of the renderer's has.
static size_t file_map_of(const model_material *material, culet_map_kind kind)
{
    if (material->is_glossy && kind == CULET_MAP_BASE_COLOR)
        return MATERIAL_MAP_DIFFUSE;
    if (kind == CULET_MAP_GLOSSINESS || (material->is_glossy && kind == CULET_MAP_SPECULAR_COLOR))
        return MATERIAL_MAP_GLOSSY;
    return kind;
}

void model_set_material_numbers(model_material *material, const double numbers[MATERIAL_SLOTS])
{
    culet_material_desc *desc = &material->desc;
    const double *color = numbers + (material->is_glossy ? MATERIAL_DIFFUSE : MATERIAL_BASE_COLOR);
    for (int i = 0; i < 4; i++)
        desc->base_color[i] = model_clamp(color[i], 0, 1);
    if (desc->alpha_mode == CULET_ALPHA_OPAQUE)
        desc->base_color[3] = 1;
    desc->metallic = model_clamp(numbers[MATERIAL_METALLIC], 0, 1);
    desc->roughness = model_clamp(numbers[MATERIAL_ROUGHNESS], 0, 1);
    apply_lobes(numbers, desc);
    if (material->is_glossy)
        apply_glossy(numbers, desc);

    for (int i = 0; i < 3 && !desc->unlit; i++)
        desc->emissive[i] = model_clamp(
            numbers[MATERIAL_EMISSIVE + i] * numbers[MATERIAL_EMISSIVE_STRENGTH], 0, FLT_MAX);
    desc->alpha_cutoff = model_clamp(numbers[MATERIAL_ALPHA_CUTOFF], 0, FLT_MAX);
    desc->normal_scale = model_clamp(numbers[MATERIAL_NORMAL_SCALE], -FLT_MAX, FLT_MAX);
    desc->occlusion_strength = model_clamp(numbers[MATERIAL_OCCLUSION_STRENGTH], 0, 1);
    for (culet_map_kind kind = 0; kind < CULET_MAP_COUNT; kind++)
        apply_transform(numbers + MATERIAL_TRANSFORMS +
                            file_map_of(material, kind) * MATERIAL_UV_SLOTS,
                        desc->maps[kind].transform);
}

void model_animate_material(culet_model *model, model_material *material, model_values *values)
{
    material->values = values;
    material->animated_index = model->animated_material_count++;
    material->previous_animated = model->last_animated_material;
    model->last_animated_material = material;
}

culet_material_desc model_posed_material(const model_pose *pose, const model_material *material)
{
    model_material posed = *material;
    if (material->values)
        model_set_material_numbers(&posed, model_numbers(pose, material->values));
    return posed.desc;
}

const model_material *model_find_material(const culet_model *model, uint32_t index)
{
    uint32_t skipped = model->default_material;
    if (index == MODEL_NONE && skipped)
        return &model->materials[skipped - 1];
    if (index >= model->info.materials)
        return NULL;
    return &model->materials[index + (skipped && index + 1 >= skipped)];
}

uint32_t model_material_index(const culet_model *model, uint32_t place)
{
    uint32_t skipped = model->default_material;
    return place + 1 == skipped ? MODEL_NONE : place - (skipped && place >= skipped);
}
