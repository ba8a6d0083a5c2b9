// Finds and reads a COLMAP model.
#ifndef CULET_IMPORT_TRAJECTORY_COLMAP_H
#define CULET_IMPORT_TRAJECTORY_COLMAP_H

#include "trajectory/frames.h"

// Reads the model that the path of `given`, which is not open, stands for: a folder, or one of a
// model's files. Returns false, with no failure, if it is neither.
bool trajectory_try_colmap(culet_trajectory *trajectory, trajectory_reader *given);

#endif
