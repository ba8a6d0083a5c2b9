#include "models.h"

bool city_mesh_is_structure(city_mesh mesh)
{
    return mesh <= MESH_SPIRE || (mesh >= MESH_PAVEMENT && mesh <= MESH_CENTRE_LINE);
}

bool city_mesh_is_curtain_wall(city_mesh mesh)
{
    return mesh == MESH_RIBBON_WALL || mesh == MESH_FIN_WALL;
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
