// A material's numbers, and what the renderer gets for them.
#ifndef CULET_IMPORT_MODEL_MATERIAL_H
#define CULET_IMPORT_MODEL_MATERIAL_H

#include "model/model.h"

// The two maps of specular-glossiness follow the renderer's.
enum { MATERIAL_MAP_DIFFUSE = CULET_MAP_COUNT, MATERIAL_MAP_GLOSSY, MATERIAL_MAP_COUNT };

// Within the transform of a map's UVs.
enum { MATERIAL_UV_OFFSET, MATERIAL_UV_ROTATION = 2, MATERIAL_UV_SCALE, MATERIAL_UV_SLOTS = 5 };

enum {
    MATERIAL_BASE_COLOR,
    MATERIAL_METALLIC = MATERIAL_BASE_COLOR + 4,
    MATERIAL_ROUGHNESS,
    MATERIAL_DIFFUSE,
    MATERIAL_GLOSSY_SPECULAR = MATERIAL_DIFFUSE + 4,
    MATERIAL_GLOSSINESS = MATERIAL_GLOSSY_SPECULAR + 3,
    MATERIAL_EMISSIVE,
    MATERIAL_EMISSIVE_STRENGTH = MATERIAL_EMISSIVE + 3,
    MATERIAL_ALPHA_CUTOFF,
    MATERIAL_NORMAL_SCALE,
    MATERIAL_OCCLUSION_STRENGTH,
    MATERIAL_TRANSMISSION,
    MATERIAL_THICKNESS,
    MATERIAL_ATTENUATION_COLOR,
    MATERIAL_ATTENUATION_DISTANCE = MATERIAL_ATTENUATION_COLOR + 3,
    MATERIAL_IOR,
    MATERIAL_SPECULAR,
    MATERIAL_SPECULAR_COLOR,
    MATERIAL_CLEARCOAT = MATERIAL_SPECULAR_COLOR + 3,
    MATERIAL_CLEARCOAT_ROUGHNESS,
    MATERIAL_CLEARCOAT_NORMAL_SCALE,
    MATERIAL_SHEEN_COLOR,
    MATERIAL_SHEEN_ROUGHNESS = MATERIAL_SHEEN_COLOR + 3,
    MATERIAL_IRIDESCENCE,
    MATERIAL_IRIDESCENCE_IOR,
    MATERIAL_IRIDESCENCE_THICKNESS,
    MATERIAL_ANISOTROPY = MATERIAL_IRIDESCENCE_THICKNESS + 2,
    MATERIAL_ANISOTROPY_ROTATION,
    MATERIAL_TRANSFORMS,
    MATERIAL_SLOTS = MATERIAL_TRANSFORMS + MATERIAL_MAP_COUNT * MATERIAL_UV_SLOTS,
};

// Derives the factors and transforms of the material's desc.
void model_set_material_numbers(model_material *material, const double numbers[MATERIAL_SLOTS]);

// With no textures and no sets of UVs.
model_material model_default_material(void);

// Has a material that is not animated yet follow `values`, which have MATERIAL_SLOTS numbers.
void model_animate_material(culet_model *model, model_material *material, model_values *values);

// With null textures.
culet_material_desc model_posed_material(const model_pose *pose, const model_material *material);

// The material that users know by an index, in which the default one takes no place; or NULL.
const model_material *model_find_material(const culet_model *model, uint32_t index);
uint32_t model_material_index(const culet_model *model, uint32_t place);

#endif
