// Where a layout puts nodes and objects.
#ifndef CULET_IMPORT_MODEL_LAYOUT_H
#define CULET_IMPORT_MODEL_LAYOUT_H

#include "model/model.h"

model_affine model_node_in_world(const model_layout *layout, const model_node *node);

// NULL if the object has none.
const model_affine *model_offset_of(const model_layout *layout, uint32_t object);

// One of a node's objects, with `offset`, which may be NULL.
model_affine model_object_in_world(const model_layout *layout, const model_node *node,
                                   uint32_t copy, const model_affine *offset);

// The same for its instances. What is hidden gets a transform that is not finite, and so draws
// nothing; whether an instance is hidden is for the user to say.
culet_transform model_instance_transform(const model_layout *layout, const model_node *node,
                                         uint32_t copy, const model_affine *offset);

#endif
