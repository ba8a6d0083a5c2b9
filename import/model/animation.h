// Samples the channels of animations, and poses the nodes that they drive.
#ifndef CULET_IMPORT_MODEL_ANIMATION_H
#define CULET_IMPORT_MODEL_ANIMATION_H

#include "model/model.h"

typedef model_trs model_rest_pose(void *user, uint32_t node);

// A reader calls this once it has finished the nodes, and has all animations and deformers.
// `rest_of` gives the transform of an animated node in parts, which its matrix would give only with
// rounding. Fails only for want of memory.
bool model_bind_node_channels(culet_model *model, model_rest_pose *rest_of, void *user);

// Has each channel of an animation, of all or of none write its value to its target.
void model_play(culet_model *model, int32_t animation, double seconds);

// Takes up what channels have written for nodes, and places the subtrees that change.
void model_update_nodes(model_pose *pose);

#endif
