#include "model/mesh.h"

#include "model/omission.h"

void model_add_primitive(culet_model *model, model_mesh *mesh, model_primitive primitive)
{
    model_geometry *geometry = &model->geometries[primitive.geometry];
    geometry->is_blended |=
        model->materials[primitive.material].desc.alpha_mode == CULET_ALPHA_BLEND;
    if (mesh->primitive_count == 0)
        mesh->box = geometry->box;
    model_grow_box(&mesh->box, geometry->box.min);
    model_grow_box(&mesh->box, geometry->box.max);

    const culet_mesh_desc *desc = &geometry->desc;
    mesh->triangles += model_count_triangles(geometry);
    mesh->has_rigid_part |= desc->joint_count == 0;
    mesh->joint_count += desc->joint_count;
    for (uint32_t i = 0; i < desc->joint_count; i++)
        if (mesh->last_joint < geometry->skin_joints[i])
            mesh->last_joint = geometry->skin_joints[i];
    if (mesh->target_count < desc->target_count)
        mesh->target_count = desc->target_count;
    mesh->primitives[mesh->primitive_count++] = primitive;
    if (mesh->primitive_count > 1) {
        geometry->has_neighbors = true;
        model->geometries[mesh->primitives[0].geometry].has_neighbors = true;
    }
}

culet_mesh_desc model_rigid_desc(const model_geometry *geometry)
{
    culet_mesh_desc desc = geometry->desc;
    desc.joints = NULL;
    desc.weights = NULL;
    desc.targets = NULL;
    desc.influences = desc.joint_count = desc.target_count = 0;
    return desc;
}

bool model_classify_geometries(culet_model *model)
{
    for (uint32_t i = 0; i < model->node_count; i++) {
        const model_node *node = &model->nodes[i];
        for (uint32_t k = 0; node->mesh && k < node->mesh->primitive_count; k++) {
            model_geometry *geometry = &model->geometries[node->mesh->primitives[k].geometry];
            geometry->is_deformed |= node->deformer != NULL;
            geometry->is_rigid |= node->deformer == NULL;
        }
    }
    for (uint32_t i = 0; i < model->geometry_count; i++) {
        model_geometry *geometry = &model->geometries[i];
        if (!geometry->is_deformed)
            geometry->desc = model_rigid_desc(geometry);
        if (geometry->is_deformed && geometry->morphs_colors &&
            !model_omit(model, AFFECTS_COLOR, "morphed colours"))
            return false;
        if (geometry->is_deformed && geometry->morphs_uvs &&
            !model_omit(model, AFFECTS_SHAPE, "morphed UVs"))
            return false;
    }
    return true;
}
