// What a model's placements in one renderer share.
#ifndef CULET_IMPORT_MODEL_RESOURCES_H
#define CULET_IMPORT_MODEL_RESOURCES_H

#include "model/model.h"

typedef struct model_resources {
    culet_model *model;
    culet_renderer *renderer;
    struct model_resources *next;
    uint32_t user_count;

    import_arena memory;
    culet_texture *textures;
    culet_material *materials; // at rest
    culet_mesh *meshes;        // those of the deformers that are not animated, then the rigid ones
    uint32_t *rigid_meshes;    // for each geometry, an index into those
    uint32_t texture_count, material_count, mesh_count;

    // The moves of one call.
    import_arena move_memory;
    culet_instance *moving;
    culet_transform *transforms;
    uint32_t move_count, move_capacity;
} model_resources;

// Finds or creates them, and counts one more user.
culet_result model_hold_resources(culet_model *model, culet_renderer *renderer,
                                  model_resources **resources, culet_error *error);

// The last user frees them; with `from_renderer`, there too.
void model_release_resources(model_resources *resources, bool from_renderer);

// Each reports a failure, of the host's memory or of the latest call to the renderer.
culet_result model_out_of_memory(const culet_model *model, culet_error *error);
culet_result model_pass_on_error(const model_resources *resources, culet_error *error);

// ---- For what a placement has of its own, too ----

// Describes the meshes of the deformers that are animated, or of the others.
void model_describe_deformed(const culet_model *model, bool animated, culet_mesh_desc *descs);

// Sends those `meshes` all of the pose, or only what is new.
bool model_pose_meshes(culet_renderer *renderer, const model_pose *pose, bool animated,
                       const culet_mesh *meshes, bool all);

culet_texture model_create_texture(culet_renderer *renderer, const model_image *image, bool linear);

// Gives a material's `desc` the shared textures.
void model_add_textures(const model_resources *resources, const model_material *material,
                        culet_material_desc *desc);

#endif
