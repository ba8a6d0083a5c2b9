// Poses, moves and offsets a placement, and tells its renderer.
#ifndef CULET_IMPORT_MODEL_UPDATE_H
#define CULET_IMPORT_MODEL_UPDATE_H

#include "model/placement.h"

// Refuses a transform that no renderer could draw with.
culet_result model_check_transform(const culet_model *model, const culet_model_transform *transform,
                                   culet_error *error);

void model_set_transform(model_layout *layout, const culet_model_transform *transform);

// Brings the placement's copy of an animated material into its pose, or creates it so.
culet_result model_send_material(culet_placement *placement, const model_material *material,
                                 culet_error *error);

#endif
