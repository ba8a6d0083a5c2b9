// Brings skins and morph targets into a pose.
#ifndef CULET_IMPORT_MODEL_DEFORMER_H
#define CULET_IMPORT_MODEL_DEFORMER_H

#include "model/model.h"

// For a node that has a mesh and no deformer yet. With NULL `own_weights` it follows those of its
// mesh; any others must live as long as the model. Both fail only for want of memory.
bool model_add_deformer(culet_model *model, model_node *node, const double *own_weights);
bool model_add_skin(culet_model *model, model_deformer *deformer, const model_skin *skin);

// Derives the frames and the joints of the skinned ones from the nodes at rest. A frame depends on
// the order of the mesh's vertices.
void model_rest_joints(culet_model *model);

// Finds those that an animation may change, once the movable nodes are known.
void model_classify_deformers(culet_model *model);

// Takes up the weights that channels have written, and follows the joints that have moved.
void model_update_deformers(model_pose *pose);

static inline const model_deformation *model_deformation_of(const model_pose *pose,
                                                            const model_deformer *deformer)
{
    return pose->count > 0 && deformer->is_animated ? &pose->deformations[deformer->index]
                                                    : &deformer->rest;
}

#endif
