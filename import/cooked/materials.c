#include "cooked/materials.h"

#include "model/material.h"

_Static_assert(CULET_MAP_COUNT == 18 && MATERIAL_SLOTS == 145, "these need a new version");

enum { LEAST_IMAGE_SIZE = 12, TEXTURE_SIZE = 5, LEAST_MATERIAL_SIZE = 600 };

static void images(cooked_stream *s, culet_model *model)
{
    cooked_begin(s, "IMAG");
    COOKED_LIST(s, model->images, model->image_count, CULET_MAX_TEXTURES, LEAST_IMAGE_SIZE);
    for (uint32_t i = 0; i < model->image_count; i++) {
        model_image *image = &model->images[i];
        cooked_text(s, &image->name);
        cooked_u32(s, &image->width);
        cooked_u32(s, &image->height);
        cooked_expect(s,
                      image->width > 0 && image->width <= CULET_MAX_VIEW_SIZE &&
                          image->height > 0 && image->height <= CULET_MAX_VIEW_SIZE,
                      "has an image of an impossible size");
    }
    cooked_end(s);

    cooked_begin(s, "TEXT");
    COOKED_LIST(s, model->textures, model->info.textures, CULET_MAX_TEXTURES, TEXTURE_SIZE);
    for (uint32_t i = 0; i < model->info.textures; i++) {
        cooked_index(s, &model->textures[i].image, model->image_count);
        cooked_flag(s, &model->textures[i].linear);
    }
    cooked_end(s);
}

static void factors(cooked_stream *s, culet_material_desc *desc)
{
    const struct {
        float *values;
        size_t count;
    } fields[] = {
        {desc->base_color, 4},
        {&desc->metallic, 1},
        {&desc->roughness, 1},
        {desc->emissive, 3},
        {&desc->normal_scale, 1},
        {&desc->occlusion_strength, 1},
        {&desc->alpha_cutoff, 1},
        {&desc->transmission, 1},
        {&desc->thickness, 1},
        {desc->attenuation_color, 3},
        {&desc->attenuation_distance, 1},
        {&desc->ior, 1},
        {&desc->specular, 1},
        {desc->specular_color, 3},
        {&desc->clearcoat, 1},
        {&desc->clearcoat_roughness, 1},
        {&desc->clearcoat_normal_scale, 1},
        {desc->sheen_color, 3},
        {&desc->sheen_roughness, 1},
        {&desc->iridescence, 1},
        {&desc->iridescence_ior, 1},
        {desc->iridescence_thickness, 2},
        {&desc->anisotropy, 1},
        {&desc->anisotropy_rotation, 1},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        cooked_f32(s, fields[i].values, fields[i].count);
}

static void map(cooked_stream *s, culet_map *map)
{
    culet_sampler *sampler = &map->sampler;
    COOKED_ENUM(s, sampler->wrap_u, CULET_MIRROR);
    COOKED_ENUM(s, sampler->wrap_v, CULET_MIRROR);
    cooked_flag(s, &sampler->nearest_when_magnified);
    cooked_flag(s, &sampler->nearest_when_minified);
    COOKED_ENUM(s, sampler->mips, CULET_MIPS_NONE);
    COOKED_ENUM(s, map->uv_set, 1);
    cooked_f32(s, map->transform, 6);
}

static void material(cooked_tables *t, model_material *material)
{
    cooked_stream *s = t->s;
    culet_material_desc *desc = &material->desc;
    cooked_text(s, &material->name);
    cooked_json(s, &material->extras);
    COOKED_ENUM(s, desc->alpha_mode, CULET_ALPHA_MASK);
    cooked_flag(s, &desc->double_sided);
    cooked_flag(s, &desc->unlit);
    factors(s, desc);
    for (int kind = 0; kind < CULET_MAP_COUNT; kind++) {
        cooked_optional_index(s, &material->textures[kind], t->model->info.textures);
        map(s, &desc->maps[kind]);
    }

    bool is_animated = material->values != NULL;
    cooked_flag(s, &is_animated);
    if (!is_animated)
        return;
    cooked_flag(s, &material->is_glossy);
    model_values *values = cooked_values(t, material->values, MATERIAL_SLOTS);
    if (cooked_has_read(s))
        model_animate_material(t->model, material, values);
}

void cooked_materials(cooked_tables *t)
{
    cooked_stream *s = t->s;
    culet_model *model = t->model;
    images(s, model);

    cooked_begin(s, "MATL");
    COOKED_LIST(s, model->materials, model->material_count, CULET_MAX_MATERIALS,
                LEAST_MATERIAL_SIZE);
    for (uint32_t i = 0; i < model->material_count && cooked_is_sound(s); i++)
        material(t, &model->materials[i]);
    uint32_t stand_in = model->default_material - 1;
    cooked_optional_index(s, &stand_in, model->material_count);
    model->default_material = stand_in + 1;
    model->info.materials = model->material_count - (stand_in != MODEL_NONE);
    cooked_end(s);
}
