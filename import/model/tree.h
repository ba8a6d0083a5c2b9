// Describes a model's nodes, meshes and materials to its user.
#ifndef CULET_IMPORT_MODEL_TREE_H
#define CULET_IMPORT_MODEL_TREE_H

#include "model/model.h"

// As culet_model_get_node().
bool model_get_node(const model_layout *layout, uint32_t index, culet_model_node *node);

#endif
