// The lives of instances. Each bulk edit checks and reserves first, and then cannot fail.
#ifndef CULET_SCENE_INSTANCES_H
#define CULET_SCENE_INSTANCES_H

#include "scene/scene.h"

culet_result instances_create(scene *s, const culet_instance_desc *descs, size_t count,
                              culet_instance *instances);
culet_result instances_update(scene *s, const culet_instance *instances,
                              const culet_instance_desc *descs, size_t count);
culet_result instances_destroy(scene *s, const culet_instance *instances, size_t count);

// Makes an instance new to every view's history.
void instances_renew(scene *s, uint32_t slot);

// Checks the handles, and lets each leave its bin and its group.
culet_result instances_prepare_edit(scene *s, const culet_instance *instances, size_t count);

// Needs that preparation, unless all are grouped as moving and keep their handedness.
void instances_apply_moves(scene *s, const culet_instance *instances,
                           const culet_transform *transforms, size_t count);

// Moves a material's instances to the bins of its new pipeline. Leaving must have been reserved.
void instances_follow_material(scene *s, uint32_t material);

#endif
