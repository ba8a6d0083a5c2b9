#include "model/material.h"

#include "model/values.h"

#include <float.h>
#include <math.h>

model_material model_default_material(void)
{
    model_material material = {.desc = culet_material_defaults(),
                               .uv_sets = {MODEL_NONE, MODEL_NONE}};
    for (int i = 0; i < CULET_MAP_COUNT; i++) {
        material.textures[i] = MODEL_NONE;
        material.file_maps[i] = (uint8_t)i;
    }
    return material;
}

model_glossy model_glossy_factors(const double numbers[MATERIAL_SLOTS])
{
    model_glossy glossy = {.glossiness = model_clamp(numbers[MATERIAL_GLOSSINESS], 0, 1)};
    for (int i = 0; i < 3; i++) {
        glossy.diffuse[i] = model_clamp(numbers[MATERIAL_DIFFUSE + i], 0, 1);
        glossy.specular[i] = model_clamp(numbers[MATERIAL_SPECULAR + i], 0, 1);
    }
    return glossy;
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

static void apply_glossy(const model_material *material, const double *numbers,
                         culet_material_desc *desc)
{
    model_glossy glossy = model_glossy_factors(numbers);
    if (material->is_converted_by_texel) {
        desc->base_color[0] = desc->base_color[1] = desc->base_color[2] = 1;
        desc->metallic = desc->roughness = 1;
        return;
    }
    desc->metallic = desc->unlit ? 0 : model_convert_glossy(&glossy, desc->base_color);
    desc->roughness = 1 - glossy.glossiness;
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
    if (material->is_glossy)
        apply_glossy(material, numbers, desc);

    for (int i = 0; i < 3 && !desc->unlit; i++)
        desc->emissive[i] = model_clamp(
            numbers[MATERIAL_EMISSIVE + i] * numbers[MATERIAL_EMISSIVE_STRENGTH], 0, FLT_MAX);
    desc->alpha_cutoff = model_clamp(numbers[MATERIAL_ALPHA_CUTOFF], 0, FLT_MAX);
    desc->normal_scale = model_clamp(numbers[MATERIAL_NORMAL_SCALE], -FLT_MAX, FLT_MAX);
    desc->occlusion_strength = model_clamp(numbers[MATERIAL_OCCLUSION_STRENGTH], 0, 1);
    for (int kind = 0; kind < CULET_MAP_COUNT; kind++)
        apply_transform(numbers + MATERIAL_TRANSFORMS +
                            (size_t)material->file_maps[kind] * MATERIAL_UV_SLOTS,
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
