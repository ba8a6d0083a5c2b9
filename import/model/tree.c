#include "model/tree.h"

#include "model/layout.h"
#include "model/material.h"
#include "model/node.h"

static const char *or_empty(const char *name)
{
    return name ? name : "";
}

bool model_get_node(const model_layout *layout, uint32_t index, culet_model_node *node)
{
    const model_pose *pose = layout->pose;
    const culet_model *model = pose->model;
    if (!node || index >= model->node_count)
        return false;
    const model_node *from = &model->nodes[index];
    bool is_posed = pose->count > 0 && from->animated;
    model_affine world = model_node_in_world(layout, from);
    *node = (culet_model_node){
        .name = or_empty(from->name),
        .extras = from->extras,
        .file_index = from->file_number ? from->file_number - 1 : index,
        .parent = from->parent == index ? MODEL_NONE : from->parent,
        .descendants = from->end - index - 1,
        .local = model_affine_to_transform(is_posed ? &pose->locals[from->animated - 1].local
                                                    : &from->local),
        .world = model_affine_to_transform(&world),
        .hidden = model_is_hidden(pose, from),
        .mesh = from->mesh ? (uint32_t)(from->mesh - model->meshes) : MODEL_NONE,
        .first_object = from->first_object,
        .objects = from->object_count,
    };
    return true;
}

bool culet_model_get_node(const culet_model *model, uint32_t index, culet_model_node *node)
{
    return model && model_get_node(&model->layout, index, node);
}

uint32_t culet_model_object_node(const culet_model *model, uint32_t object)
{
    const model_node *node = model_find_object(model, object);
    return node ? (uint32_t)(node - model->nodes) : MODEL_NONE;
}

const char *culet_model_object_name(const culet_model *model, uint32_t object)
{
    const model_node *node = model_find_object(model, object);
    return node ? or_empty(node->name) : NULL;
}

bool culet_model_get_mesh(const culet_model *model, uint32_t index, culet_model_mesh *mesh)
{
    if (!model || !mesh || index >= model->info.meshes)
        return false;
    const model_mesh *from = &model->meshes[index];
    *mesh = (culet_model_mesh){or_empty(from->name), from->extras, from->primitive_count,
                               from->triangles};
    return true;
}

bool culet_model_get_primitive(const culet_model *model, uint32_t mesh, uint32_t index,
                               culet_model_primitive *primitive)
{
    if (!model || !primitive || mesh >= model->info.meshes ||
        index >= model->meshes[mesh].primitive_count)
        return false;
    const model_primitive *from = &model->meshes[mesh].primitives[index];
    *primitive = (culet_model_primitive){&model->geometries[from->geometry].desc,
                                         model_material_index(model, from->material)};
    return true;
}

bool culet_model_get_material(const culet_model *model, uint32_t index,
                              culet_model_material *material)
{
    if (!model || !material || index >= model->info.materials)
        return false;
    const model_material *from = model_find_material(model, index);
    *material = (culet_model_material){.name = or_empty(from->name),
                                       .extras = from->extras,
                                       .desc = model_posed_material(&model->pose, from)};
    for (int kind = 0; kind < CULET_MAP_COUNT; kind++)
        if (from->textures[kind] != MODEL_NONE)
            material->images[kind] =
                or_empty(model->images[model->textures[from->textures[kind]].image].name);
    return true;
}
