// Takes a pose, which costs the animated nodes and what hangs under those that changed.
#ifndef CULET_IMPORT_MODEL_POSE_H
#define CULET_IMPORT_MODEL_POSE_H

#include "model/model.h"

// The animation must be one of the model's, or all, or none. Only the first pose can fail, for want
// of memory.
bool model_take_pose(model_pose *pose, int32_t animation, double seconds);

#endif
