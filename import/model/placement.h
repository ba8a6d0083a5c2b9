// One use of a model in a renderer, and what users may ask of it.
#ifndef CULET_IMPORT_MODEL_PLACEMENT_H
#define CULET_IMPORT_MODEL_PLACEMENT_H

#include "model/glossy.h"
#include "model/resources.h"

// A placement's copy of a material that is animated.
typedef struct model_own_material {
    culet_material handle;
    // Its first two maps, while they are converted with other factors than those at rest.
    culet_texture converted[2];
    model_glossy factors;
} model_own_material;

struct culet_placement {
    culet_model *model;
    model_resources *shared;
    uint32_t first_id, world;
    model_layout layout;
    model_pose pose; // the layout's, except in the attachment, which has the model's
    model_box_cache boxes;

    import_arena memory;
    culet_mesh *meshes; // of the animated deformers
    model_own_material *materials;
    culet_light *lights;
    culet_instance *instances;
    uint32_t mesh_count, light_count, instance_count;
};

culet_material model_placed_material(const culet_placement *placement,
                                     const model_material *material);

// Nulls the instances that the user has destroyed, as one dead handle fails a whole bulk call.
void model_forget_destroyed(culet_renderer *renderer, culet_instance *instances, uint32_t count);

#endif
