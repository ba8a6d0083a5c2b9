#include "assimp/materials.h"

#include "assimp/images.h"
#include "model/material.h"
#include "model/values.h"

#include <assimp/material.h>
#include <string.h>

// ---- Maps ---------------------------------------------------------------------------------------

enum { COLOR, OPACITY, ROUGHNESS, METALNESS, BUMPS, OCCLUSION, EMISSION, ROLE_COUNT };

// Where assimp may have the map of each role, the best first.
static const enum aiTextureType types_of[ROLE_COUNT][3] = {
    [COLOR] = {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE},
    [OPACITY] = {aiTextureType_OPACITY},
    [ROUGHNESS] = {aiTextureType_DIFFUSE_ROUGHNESS},
    [METALNESS] = {aiTextureType_METALNESS},
    [BUMPS] = {aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS, aiTextureType_HEIGHT},
    [OCCLUSION] = {aiTextureType_AMBIENT_OCCLUSION},
    [EMISSION] = {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE},
};

typedef struct named_map {
    assimp_image *image; // NULL if there is none
    enum aiTextureType type;
} named_map;

// What a material depends on besides assimp's, as bits of an index.
enum { IS_DOUBLE_SIDED = 1, HAS_COLORS = 2, LACKS_UVS = 4, USE_COUNT = 8 };

typedef struct assimp_material {
    bool is_used;
    named_map maps[ROLE_COUNT];
    uint32_t places[USE_COUNT]; // in the model's materials, plus 1
} assimp_material;

static named_map name_map(assimp_reader *reader, const struct aiMaterial *from,
                          enum aiTextureType type)
{
    struct aiString name;
    bool is_named = type != aiTextureType_NONE &&
                    aiGetMaterialString(from, AI_MATKEY_TEXTURE(type, 0), &name) == AI_SUCCESS &&
                    name.length > 0;
    return (named_map){is_named ? assimp_name_image(reader, name.data) : NULL, type};
}

static void name_maps(assimp_reader *reader, const struct aiMaterial *from, named_map *maps)
{
    for (int role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < 3 && !maps[role].image; i++)
            maps[role] = name_map(reader, from, types_of[role][i]);
    for (int role = 0; role < ROLE_COUNT; role++) {
        bool shapes = maps[OPACITY].image && role <= OPACITY;
        if (maps[role].image && shapes)
            maps[role].image->effect = AFFECTS_SHAPE;
        if (maps[role].image)
            maps[role].image->is_needed |= shapes || !reader->desc->skip_images;
    }

    // The others are only listed among the model's files.
    for (enum aiTextureType type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; type++) {
        if (!name_map(reader, from, type).image)
            continue;
        if (type == aiTextureType_SPECULAR || type == aiTextureType_SHININESS)
            assimp_omit(reader, AFFECTS_COLOR, "specular and shininess maps");
        if (type == aiTextureType_DISPLACEMENT)
            assimp_omit(reader, AFFECTS_SHAPE, "displacement maps");
        if (aiGetMaterialTextureCount(from, type) > 1)
            assimp_omit(reader, AFFECTS_COLOR, "layers of textures");
    }
}

static unsigned use_of(const assimp_reader *reader, const struct aiMesh *mesh, bool double_sided)
{
    bool has_maps = false;
    for (int role = 0; role < ROLE_COUNT; role++)
        has_maps |= reader->materials[mesh->mMaterialIndex].maps[role].image != NULL;
    return (double_sided ? IS_DOUBLE_SIDED : 0) | (mesh->mColors[0] ? HAS_COLORS : 0) |
           (has_maps && !mesh->mTextureCoords[0] ? LACKS_UVS : 0);
}

bool assimp_prepare_materials(assimp_reader *reader)
{
    const struct aiScene *scene = reader->scene;
    size_t map_count = 0, room = 0;
    reader->materials = assimp_scratch(reader, scene->mNumMaterials, sizeof *reader->materials);
    for (uint32_t i = 0; reader->materials && i < scene->mNumMeshes; i++)
        reader->materials[scene->mMeshes[i]->mMaterialIndex].is_used = true;
    for (uint32_t i = 0; i < scene->mNumMaterials; i++)
        for (enum aiTextureType type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; type++)
            map_count += aiGetMaterialTextureCount(scene->mMaterials[i], type) > 0;
    if (!assimp_prepare_images(reader, map_count))
        return false;
    for (uint32_t i = 0; i < scene->mNumMaterials && !assimp_failed(reader); i++)
        if (reader->materials[i].is_used) {
            name_maps(reader, scene->mMaterials[i], reader->materials[i].maps);
            room += USE_COUNT;
        }
    room = room < 2 * (size_t)scene->mNumMeshes ? room : 2 * (size_t)scene->mNumMeshes;
    reader->model->materials = assimp_keep(reader, room, sizeof(model_material));
    return !assimp_failed(reader) && assimp_decode_images(reader);
}

static culet_wrap read_wrap(const struct aiMaterial *from, const char *key, enum aiTextureType type)
{
    int mode = aiTextureMapMode_Wrap;
    aiGetMaterialIntegerArray(from, key, type, 0, &mode, NULL);
    if (mode == aiTextureMapMode_Mirror)
        return CULET_MIRROR;
    return mode == aiTextureMapMode_Wrap ? CULET_REPEAT : CULET_CLAMP;
}

// Even a map without pixels takes its set of UVs, so that `skip_images` leaves the meshes alone.
static void place_map(assimp_reader *reader, const struct aiMaterial *from, named_map named,
                      model_material *material, culet_map_kind kind)
{
    if (!named.image)
        return;
    culet_map *map = &material->desc.maps[kind];
    map->sampler.wrap_u = read_wrap(from, _AI_MATKEY_MAPPINGMODE_U_BASE, named.type);
    map->sampler.wrap_v = read_wrap(from, _AI_MATKEY_MAPPINGMODE_V_BASE, named.type);

    int given = 0;
    aiGetMaterialIntegerArray(from, AI_MATKEY_UVWSRC(named.type, 0), &given, NULL);
    uint32_t set = given > 0 ? (uint32_t)given : 0, *sets = material->uv_sets;
    map->uv_set = sets[0] != MODEL_NONE && sets[0] != set;
    if (sets[map->uv_set] == MODEL_NONE)
        sets[map->uv_set] = set;
    if (sets[map->uv_set] != set)
        assimp_omit(reader, AFFECTS_COLOR, "a third set of UVs");

    struct aiUVTransform uv = {.mScaling = {1, 1}};
    aiGetMaterialUVTransform(from, AI_MATKEY_UVTRANSFORM(named.type, 0), &uv);
    const float transform[6] = {uv.mScaling.x,
                                0,
                                0,
                                uv.mScaling.y,
                                uv.mTranslation.x,
                                1 - uv.mScaling.y - uv.mTranslation.y};
    if (isfinite(transform[0] + transform[4] + transform[5]))
        memcpy(map->transform, transform, sizeof transform);
    if (uv.mRotation != 0)
        assimp_omit(reader, named.image->effect, "rotation of textures");
}

// In these formats a map takes the place of its factor.
static void read_maps(assimp_reader *reader, const struct aiMaterial *from, const named_map *maps,
                      model_material *material)
{
    culet_material_desc *desc = &material->desc;
    const assimp_image *images[ROLE_COUNT];
    for (int i = 0; i < ROLE_COUNT; i++)
        images[i] = maps[i].image && maps[i].image->pixels ? maps[i].image : NULL;
    // Exporters name the colour map again whether it has alpha or not.
    if (images[OPACITY] && images[OPACITY] == images[COLOR] && !images[COLOR]->has_alpha)
        images[OPACITY] = NULL;
    if (images[BUMPS] && !images[BUMPS]->is_normal_map) {
        assimp_omit(reader, AFFECTS_COLOR, "bump maps of heights");
        images[BUMPS] = NULL;
    }
    const struct {
        assimp_recipe recipe;
        named_map lies_like;
        bool linear;
    } kinds[] = {
        [CULET_MAP_BASE_COLOR] = {{.color = images[COLOR], .opacity = images[OPACITY]},
                                  maps[maps[COLOR].image ? COLOR : OPACITY],
                                  false},
        [CULET_MAP_METALLIC_ROUGHNESS] = {{.green = images[ROUGHNESS], .blue = images[METALNESS]},
                                          maps[maps[ROUGHNESS].image ? ROUGHNESS : METALNESS],
                                          true},
        [CULET_MAP_NORMAL] = {{.color = images[BUMPS]}, maps[BUMPS], true},
        [CULET_MAP_OCCLUSION] = {{.color = images[OCCLUSION]}, maps[OCCLUSION], true},
        [CULET_MAP_EMISSIVE] = {{.color = images[EMISSION]}, maps[EMISSION], false},
    };
    for (culet_map_kind kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
        place_map(reader, from, kinds[kind].lies_like, material, kind);
        material->textures[kind] =
            assimp_make_texture(reader, kinds[kind].recipe, kinds[kind].linear);
    }
    for (int i = 0; i < 3; i++) {
        desc->base_color[i] = images[COLOR] ? 1 : desc->base_color[i];
        desc->emissive[i] = images[EMISSION] ? 1 : maps[EMISSION].image ? 0 : desc->emissive[i];
    }
    desc->roughness = images[ROUGHNESS] ? 1 : desc->roughness;
    desc->metallic = images[METALNESS] ? 1 : desc->metallic;
    if (images[OPACITY] && desc->alpha_mode == CULET_ALPHA_OPAQUE)
        desc->alpha_mode = images[OPACITY]->is_translucent ? CULET_ALPHA_BLEND : CULET_ALPHA_MASK;
}

// ---- Factors ------------------------------------------------------------------------------------

static bool get_number(const struct aiMaterial *from, const char *key, unsigned type,
                       unsigned index, float *number)
{
    return aiGetMaterialFloatArray(from, key, type, index, number, NULL) == AI_SUCCESS &&
           isfinite(*number);
}

static void set_color(float to[3], struct aiColor4D color)
{
    to[0] = assimp_linear(color.r);
    to[1] = assimp_linear(color.g);
    to[2] = assimp_linear(color.b);
}

static bool is_grey(const float color[3], float srgb)
{
    return color[0] == assimp_linear(srgb) && color[1] == color[0] && color[2] == color[0];
}

static float read_roughness(const assimp_reader *reader, const struct aiMaterial *from,
                            float otherwise)
{
    // For FBX, assimp derives a roughness that makes mirrors of most plastics.
    float value;
    if ((reader->format != ASSIMP_FBX || get_number(from, AI_MATKEY_METALLIC_FACTOR, &value)) &&
        get_number(from, AI_MATKEY_ROUGHNESS_FACTOR, &value))
        return model_clamp(value, 0, 1);
    // The lobe that is as wide as that of Blinn and Phong.
    if (get_number(from, AI_MATKEY_SHININESS, &value) && value > 0)
        return powf(2 / (value + 2), 0.25F);
    return otherwise;
}

static void read_factors(const assimp_reader *reader, const struct aiMaterial *from,
                         culet_material_desc *desc)
{
    struct aiColor4D color = {1, 1, 1, 1}, emission = {0};
    if (aiGetMaterialColor(from, AI_MATKEY_BASE_COLOR, &color) == AI_SUCCESS ||
        aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color) == AI_SUCCESS)
        set_color(desc->base_color, color);
    aiGetMaterialColor(from, AI_MATKEY_COLOR_EMISSIVE, &emission);
    set_color(desc->emissive, emission);
    desc->roughness = read_roughness(reader, from, desc->roughness);
    float metallic, opacity;
    if (get_number(from, AI_MATKEY_METALLIC_FACTOR, &metallic))
        desc->metallic = model_clamp(metallic, 0, 1);

    // Exporters disagree on which end is opaque, and nobody exports what cannot be seen.
    if (!get_number(from, AI_MATKEY_OPACITY, &opacity))
        opacity = reader->format == ASSIMP_3MF ? color.a : 1;
    if (opacity > 0 && opacity < 0.998F) {
        desc->base_color[3] = opacity;
        desc->alpha_mode = CULET_ALPHA_BLEND;
    }
}

static void convert(assimp_reader *reader, uint32_t index, unsigned use, model_material *material)
{
    const struct aiColor4D grey = {0.8F, 0.8F, 0.8F, 1}, white = {1, 1, 1, 1};
    const struct aiMaterial *from = reader->scene->mMaterials[index];
    const named_map *maps = reader->materials[index].maps;
    struct aiString name = {0};
    aiGetMaterialString(from, AI_MATKEY_NAME, &name);
    bool is_default =
        strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0 || reader->format == ASSIMP_PLY;

    *material = model_default_material();
    culet_material_desc *desc = &material->desc;
    material->name = is_default ? "" : assimp_keep_text(reader, name.data);
    desc->double_sided = use & IS_DOUBLE_SIDED;
    set_color(desc->base_color, grey);
    read_factors(reader, from, desc);
    // These are assimp's colours for a material that the file does not give.
    bool lacks_library =
        reader->format == ASSIMP_OBJ && (reader->missing_library || reader->model->file_count == 1);
    bool is_blank = (is_default || lacks_library) && (is_grey(desc->base_color, 0.6F) ||
                                                      (is_default && is_grey(desc->base_color, 1)));
    // Black beside a map was never meant to be seen, but it is if the map is missing.
    if (is_blank || (maps[COLOR].image && is_grey(desc->base_color, 0)))
        set_color(desc->base_color, grey);
    if (use & HAS_COLORS && (is_blank || is_default || reader->format == ASSIMP_3MF))
        set_color(desc->base_color, white);
    if (!(use & LACKS_UVS))
        read_maps(reader, from, maps, material);
}

uint32_t assimp_read_material(assimp_reader *reader, const struct aiMesh *mesh, bool double_sided)
{
    culet_model *model = reader->model;
    unsigned use = use_of(reader, mesh, double_sided);
    uint32_t *known = &reader->materials[mesh->mMaterialIndex].places[use];
    if (*known == 0) {
        convert(reader, mesh->mMaterialIndex, use, &model->materials[model->material_count]);
        *known = model->info.materials = ++model->material_count;
        assimp_within_limit(reader, *known, CULET_MAX_MATERIALS, "materials");
    }
    return *known - 1;
}
