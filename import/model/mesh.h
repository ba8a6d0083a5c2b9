// Meshes, and the geometries of their primitives.
#ifndef CULET_IMPORT_MODEL_MESH_H
#define CULET_IMPORT_MODEL_MESH_H

#include "model/model.h"

static inline void model_grow_box(model_box *box, const float point[3])
{
    for (int i = 0; i < 3; i++) {
        box->min[i] = point[i] < box->min[i] ? point[i] : box->min[i];
        box->max[i] = point[i] > box->max[i] ? point[i] : box->max[i];
    }
}

static inline uint32_t model_count_triangles(const model_geometry *geometry)
{
    const culet_mesh_desc *desc = &geometry->desc;
    return geometry->streamed_triangles +
           (desc->topology == CULET_TRIANGLES ? desc->index_count / 3 : 0);
}

// The geometry and the material must be complete, and the mesh's `primitives` must have room.
void model_add_primitive(culet_model *model, model_mesh *mesh, model_primitive primitive);

// Without its joints and morph targets.
culet_mesh_desc model_rigid_desc(const model_geometry *geometry);

// Finds which geometries some node deforms. The others lose their joints and targets, so that they
// are cooked as any rigid mesh. Fails only for want of memory.
bool model_classify_geometries(culet_model *model);

#endif
