// Where a layout puts nodes and objects. Inline, since posing runs these for every instance.
#ifndef CULET_IMPORT_MODEL_LAYOUT_H
#define CULET_IMPORT_MODEL_LAYOUT_H

#include "model/node.h"

static inline model_affine model_node_in_world(const model_layout *layout, const model_node *node)
{
    const model_affine *world = model_world(layout->pose, node);
    return layout->has_transform ? model_affine_multiply(&layout->transform, world) : *world;
}

// NULL if the object has none.
static inline const model_affine *model_offset_of(const model_layout *layout, uint32_t object)
{
    const model_affine *offset = layout->offsets ? &layout->offsets[object - 1] : NULL;
    return offset && model_affine_has_axes(offset) ? offset : NULL;
}

// One of a node's objects, with `offset`, which may be NULL.
static inline model_affine model_object_in_world(const model_layout *layout, const model_node *node,
                                                 uint32_t copy, const model_affine *offset)
{
    model_affine world = model_object_transform(layout->pose, node, copy);
    if (offset)
        world = model_affine_multiply(offset, &world);
    if (layout->has_transform)
        world = model_affine_multiply(&layout->transform, &world);
    return world;
}

// The same for its instances. What the file hides gets a transform that is not finite, and so draws
// nothing; CULET_HIDDEN is left to the user.
static inline culet_transform model_instance_transform(const model_layout *layout,
                                                       const model_node *node, uint32_t copy,
                                                       const model_affine *offset)
{
    model_affine world = model_object_in_world(layout, node, copy, offset);
    bool is_hidden = model_is_hidden(layout->pose, node);
    culet_transform transform;
    for (int i = 0; i < 3; i++) {
        transform.position[i] = is_hidden ? NAN : world.origin[i];
        for (int axis = 0; axis < 3; axis++)
            transform.basis[3 * axis + i] = (float)world.axes[axis][i];
    }
    return transform;
}

#endif
