// One use of a model in a renderer, and what users may ask of it.
#ifndef CULET_IMPORT_MODEL_PLACEMENT_H
#define CULET_IMPORT_MODEL_PLACEMENT_H

#include "model/resources.h"

struct culet_placement {
    culet_model *model;
    model_resources *shared;
    uint32_t first_id, world;
    model_layout layout;
    model_pose pose; // the layout's, except in the attachment, which has the model's
    model_box_cache boxes;

    import_arena memory;
    culet_mesh *meshes; // of the animated deformers
    culet_material *materials;
    culet_light *lights;
    culet_instance *instances;
    uint32_t mesh_count, light_count, instance_count;
};

culet_material model_placed_material(const culet_placement *placement,
                                     const model_material *material);

// Nulls the instances that the user has destroyed, as one dead handle fails a whole bulk call.
void model_forget_destroyed(culet_renderer *renderer, culet_instance *instances, uint32_t count);

#endif
