#include "models.h"

typedef struct finish {
    uint32_t color;
} finish;

static const finish finishes[MATERIAL_COUNT] = {
    [MATERIAL_PAINTED] = {WHITE},
    [MATERIAL_WINDOWS] = {WHITE},
    [MATERIAL_SEA] = {0x4b9bb0},
    [MATERIAL_ASPHALT] = {0x666b75},
    [MATERIAL_PAVING] = {0xd6ccbc},
    [MATERIAL_GRAVEL] = {0xe3cfa8},
    [MATERIAL_LAWN] = {0x86ad5a},
    [MATERIAL_COPPER] = {0x62ab98},

    [MATERIAL_STONE] = {0xf2e3c4}, // cream
    {0xe2c294},                    // sandstone
    {0xe6ddd0},                    // limestone
    [MATERIAL_BRICK] = {0xc2664a}, // red brick
    {0x9c5646},                    // dark brick
    {0xd9875a},                    // terracotta
    {0xecbb62},                    // ochre
    {0xe8ab94},                    // rose
    {0x5c9e9a},                    // teal
    {0xabc4ac},                    // sage
    {0x8299b0},                    // slate blue

    [MATERIAL_GLASS] = {0x7fb8dc},
    {0x6cbfc0},
    {0x5683b4},
    {0xa9cfdd},

    [MATERIAL_TILE] = {0xc9683f},
    {0xad563e},
    [MATERIAL_SLATE] = {0x5c6b7e},
    {0x74808e},

    [MATERIAL_LEAF] = {0x7db44e},
    {0x559a55},
    {0xa3c254},
    [MATERIAL_BRIGHT_LEAF] = {0xeaa93e}, // autumn
    {0xfbc0c8},                          // blossom

    [MATERIAL_CAR] = {0xd8483a},
    {0xf5c038},
    {0xf2f0ea},
    {0x3f76b4},
    {0x48a89c},
    {0x4a5463},
    {0xb9c2c9},
};

culet_material_desc city_material_desc(city_material material)
{
    culet_material_desc desc = culet_material_defaults();
    shape_linear_color(finishes[material].color, desc.base_color);
    return desc;
}

bool city_mesh_is_structure(city_mesh mesh)
{
    return mesh <= MESH_SPIRE || (mesh >= MESH_PAVEMENT && mesh <= MESH_CENTRE_LINE);
}

const char *city_mesh_build(city_mesh mesh, shape_builder *builder)
{
    const city_model *model =
        city_building_models[mesh].build ? &city_building_models[mesh] : &city_street_models[mesh];
    shape_paint(builder, model->color);
    model->build(builder);
    return model->label;
}

void city_ledge(shape_builder *builder, float x, float width, float y0, float y1, float depth)
{
    shape_box(builder, (shape_point){x - width / 2, y0, 0}, (shape_point){x + width / 2, y1, depth},
              SHAPE_NO_BACK);
}

void city_post(shape_builder *builder, float x, float z, float width, float y0, float y1)
{
    float half = width / 2;
    shape_box(builder, (shape_point){x - half, y0, z - half}, (shape_point){x + half, y1, z + half},
              SHAPE_NO_BOTTOM);
}
