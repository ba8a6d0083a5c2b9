// The lives of instances. Each bulk edit checks and reserves first, and then cannot fail.
#ifndef CULET_SCENE_INSTANCES_H
#define CULET_SCENE_INSTANCES_H

#include "base/slots.h"
#include "scene/transform.h"

typedef struct scene scene;

// Neighbours among the instances of one mesh: slots plus 1, or 0.
typedef struct instance_link {
    uint32_t previous, next;
} instance_link;

typedef struct instance_set {
    slot_pool slots;
    ARRAY(instance_link) links; // by slot
    uint32_t highest_id;        // that any has had
    uint32_t selected;
} instance_set;

culet_result instances_create(scene *s, const culet_instance_desc *descs, size_t count,
                              culet_instance *instances);
culet_result instances_update(scene *s, const culet_instance *instances,
                              const culet_instance_desc *descs, size_t count);
culet_result instances_destroy(scene *s, const culet_instance *instances, size_t count);

// The instances of a mesh, each as its slot plus 1, ended by 0.
uint32_t instances_first_of(const scene *s, uint32_t mesh);
uint32_t instances_next(const scene *s, uint32_t link);

// Makes an instance new to every view's history.
void instances_renew(scene *s, uint32_t slot);

culet_result instances_check(scene *s, const culet_instance *instances, size_t count);

// Lets `count` instances leave their bins and their groups, which moving them needs.
culet_result instances_reserve_edit(scene *s, size_t count);

// `like` is the pipeline of any instance with the same mesh and material.
static inline uint32_t pipeline_by_handedness(uint32_t like, handedness hand)
{
    if (hand == NOT_FINITE)
        return PIPELINE_NONE;
    uint32_t sides = like % SIDES_COUNT;
    return sides == SIDES_BOTH || is_lines_or_points(like)
               ? like
               : like - sides + (hand == MIRRORED ? SIDES_MIRRORED : 0);
}

// Leaving must have been reserved.
void instances_change_bin(scene *s, uint32_t slot, handedness hand);

// Has the groups of a mesh's instances follow its new geometry, and their bins a new opacity.
// Regrouping and leaving must have been reserved.
void instances_follow_mesh(scene *s, uint32_t mesh, bool has_new_opacity);

// Moves a material's instances to the bins of its new pipeline. Leaving must have been reserved.
void instances_follow_material(scene *s, uint32_t material);

// Leaving must have been reserved.
void instances_give_material(scene *s, uint32_t slot, uint32_t material);

#endif
