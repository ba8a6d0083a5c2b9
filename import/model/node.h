// The tree of nodes, and the objects on it.
#ifndef CULET_IMPORT_MODEL_NODE_H
#define CULET_IMPORT_MODEL_NODE_H

#include "model/model.h"

// Gives the next numbers to the objects of a node that has a mesh. `object_nodes` must have room.
void model_add_objects(culet_model *model, uint32_t index);

// A reader calls this once it has all nodes and their deformers, to derive the pose at rest.
void model_finish_nodes(culet_model *model);

// The transform of one of a node's objects, in the model's space.
model_affine model_object_transform(const model_pose *pose, const model_node *node, uint32_t copy);

// Instances lie in the order of the nodes, so those of a subtree are a run. `node` may be the
// count.
static inline uint32_t model_first_instance(const culet_model *model, uint32_t node)
{
    return node < model->node_count ? model->nodes[node].first_instance : model->info.instances;
}

// The node that has the object, or NULL.
const model_node *model_find_object(const culet_model *model, uint32_t object);

#endif
