#include "model/node.h"

#include "model/deformer.h"

static void place_at_rest(culet_model *model, uint32_t index)
{
    model_node *node = &model->nodes[index];
    node->is_hidden =
        node->is_invisible || (node->parent != index && model->nodes[node->parent].is_hidden);
    node->world = node->parent == index
                      ? node->local
                      : model_affine_multiply(&model->nodes[node->parent].world, &node->local);
}

static const float *of_copy(const model_node *node, model_property property, size_t copy)
{
    static const float absent[MODEL_PROPERTY_COUNT][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    const float *values = node->copies[property];
    return values ? values + copy * (size_t)model_property_width(property) : absent[property];
}

model_affine model_object_transform(const model_pose *pose, const model_node *node, uint32_t copy)
{
    const float *const *copies = node->copies;
    const model_affine *world = model_is_skinned(node)
                                    ? &model_deformation_of(pose, node->deformer)->frame
                                    : model_world(pose, node);
    if (!copies[MODEL_TRANSLATION] && !copies[MODEL_ROTATION] && !copies[MODEL_SCALE])
        return *world;
    const float *t = of_copy(node, MODEL_TRANSLATION, copy),
                *r = of_copy(node, MODEL_ROTATION, copy), *s = of_copy(node, MODEL_SCALE, copy);
    model_trs trs = {{{t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]}}};
    model_affine local = model_affine_from_trs(&trs);
    return model_affine_multiply(world, &local);
}

void model_add_objects(culet_model *model, uint32_t index)
{
    model_node *node = &model->nodes[index];
    culet_model_info *info = &model->info;
    uint64_t objects = node->object_count, instances = objects * node->mesh->primitive_count;
    node->first_object = info->objects + 1;
    info->objects += (uint32_t)objects;
    info->instances += (uint32_t)instances;
    info->triangles += objects * node->mesh->triangles;
    if (objects > 0)
        model->object_nodes[model->object_node_count++] = index;
}

void model_finish_nodes(culet_model *model)
{
    model->info.nodes = model->node_count;
    uint32_t instances = 0;
    for (uint32_t i = 0; i < model->node_count; i++) {
        model_node *node = &model->nodes[i];
        place_at_rest(model, i);
        node->end = i + 1;
        node->first_instance = instances;
        instances += node->mesh ? node->object_count * node->mesh->primitive_count : 0;
    }
    for (uint32_t i = model->node_count; i-- > 0;) {
        model_node *parent = &model->nodes[model->nodes[i].parent];
        if (parent->end < model->nodes[i].end)
            parent->end = model->nodes[i].end;
    }
    model_rest_joints(model);
}

const model_node *model_find_object(const culet_model *model, uint32_t object)
{
    if (!model || object == 0 || object > model->info.objects)
        return NULL;
    uint32_t low = 0, high = model->object_node_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (model->nodes[model->object_nodes[middle]].first_object <= object)
            low = middle;
        else
            high = middle;
    }
    return &model->nodes[model->object_nodes[low]];
}
