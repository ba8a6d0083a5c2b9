// An object has one material, yet a shop has paint, glass and light. So its vertices pick among
// swatches: the texels of two tiny textures.
#include "models.h"

#include "failure.h"

typedef enum substance { MATT, SWATCHED, WATER, MIRROR, PATINA, SLATE } substance;

static const struct {
    float metallic, roughness;
} substances[] = {
    [MATT] = {0, 0.85f},      [SWATCHED] = {1, 1},      [WATER] = {0.3f, 0.18f},
    [MIRROR] = {0.9f, 0.14f}, [PATINA] = {0.4f, 0.45f}, [SLATE] = {0, 0.5f},
};

static const struct {
    uint32_t color;
    substance substance;
} looks[MATERIAL_COUNT] = {
    [MATERIAL_PAINTED] = {WHITE, SWATCHED},
    [MATERIAL_WINDOWS] = {WHITE, SWATCHED},
    [MATERIAL_SEA] = {0x4b9bb0, WATER},
    [MATERIAL_ASPHALT] = {0x84817f, MATT},
    [MATERIAL_PAVING] = {0xd6ccbc, MATT},
    [MATERIAL_GRAVEL] = {0xe3cfa8, MATT},
    [MATERIAL_LAWN] = {0x86ad5a, MATT},
    [MATERIAL_COPPER] = {0x62ab98, PATINA},

    [MATERIAL_STONE] = {0xf2e3c4, MATT}, // cream
    {0xe2c294, MATT},                    // sandstone
    {0xe6ddd0, MATT},                    // limestone
    [MATERIAL_BRICK] = {0xc2664a, MATT}, // red brick
    {0x9c5646, MATT},                    // dark brick
    {0xd9875a, MATT},                    // terracotta
    {0xecbb62, MATT},                    // ochre
    {0xe8ab94, MATT},                    // rose
    {0x5c9e9a, MATT},                    // teal
    {0xabc4ac, MATT},                    // sage
    {0x8299b0, MATT},                    // slate blue

    [MATERIAL_GLASS] = {0x7fb8dc, MIRROR},
    {0x6cbfc0, MIRROR},
    {0x5683b4, MIRROR},
    {0xa9cfdd, MIRROR},

    [MATERIAL_TILE] = {0xc9683f, MATT},
    {0xad563e, MATT},
    [MATERIAL_SLATE] = {0x5c6b7e, SLATE},
    {0x74808e, SLATE},

    [MATERIAL_LEAF] = {0x7db44e, MATT},
    {0x559a55, MATT},
    {0xa3c254, MATT},
    [MATERIAL_BRIGHT_LEAF] = {0xeaa93e, MATT}, // autumn
    {0xfbc0c8, MATT},                          // blossom

    [MATERIAL_CAR] = {0xd8483a, SWATCHED},
    {0xf5c038, SWATCHED},
    {0xf2f0ea, SWATCHED},
    {0x3f76b4, SWATCHED},
    {0x48a89c, SWATCHED},
    {0x4a5463, SWATCHED},
    {0xb9c2c9, SWATCHED},
};

uint32_t city_material_color(city_material material)
{
    return looks[material].color;
}

// ---- Swatches -----------------------------------------------------------------------------------

// Roughness is in green and metalness in blue.
static const uint8_t surface_swatches[FINISH_COUNT][4] = {
    [FINISH_MATT] = {0, 205, 0, 255},   [FINISH_GLOSS] = {0, 70, 70, 255},
    [FINISH_GLASS] = {0, 35, 215, 255}, [FINISH_METAL] = {0, 90, 235, 255},
    [FINISH_LIT] = {0, 60, 0, 255},
};

static const uint8_t glow_swatches[FINISH_COUNT][4] = {[FINISH_LIT] = {255, 170, 70, 255}};

void city_finish_with(shape_builder *builder, city_finish finish)
{
    shape_map(builder, ((float)finish + 0.5f) / FINISH_COUNT, 0);
}

static culet_result map_swatches(culet_renderer *renderer, const uint8_t *texels, culet_map *map)
{
    map->texture = culet_texture_create(
        renderer, &(culet_texture_desc){"swatches", FINISH_COUNT, 1, texels, .linear = true});
    map->sampler = (culet_sampler){.wrap_u = CULET_CLAMP,
                                   .nearest_when_magnified = true,
                                   .nearest_when_minified = true,
                                   .mips = CULET_MIPS_NONE};
    return CULET_IS_NULL(map->texture) ? culet_last_error(renderer)->code : CULET_OK;
}

culet_result city_create_materials(culet_renderer *renderer,
                                   culet_material materials[MATERIAL_COUNT])
{
    culet_material_desc swatched = culet_material_defaults(), descs[MATERIAL_COUNT];
    RETURN_IF_FAILED(map_swatches(renderer, (const uint8_t *)surface_swatches,
                                  &swatched.maps[CULET_MAP_METALLIC_ROUGHNESS]));
    RETURN_IF_FAILED(
        map_swatches(renderer, (const uint8_t *)glow_swatches, &swatched.maps[CULET_MAP_EMISSIVE]));
    for (int i = 0; i < 3; i++)
        swatched.emissive[i] = 0.7f;

    for (city_material i = 0; i < MATERIAL_COUNT; i++) {
        substance made_of = looks[i].substance;
        descs[i] = made_of == SWATCHED ? swatched : culet_material_defaults();
        shape_linear_color(city_material_color(i), descs[i].base_color);
        descs[i].metallic = substances[made_of].metallic;
        descs[i].roughness = substances[made_of].roughness;
    }
    return culet_materials_create(renderer, descs, MATERIAL_COUNT, materials);
}
