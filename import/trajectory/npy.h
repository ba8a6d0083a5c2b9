// Reads camera-to-world matrices from NumPy's .npy.
#ifndef CULET_IMPORT_TRAJECTORY_NPY_H
#define CULET_IMPORT_TRAJECTORY_NPY_H

#include "trajectory/frames.h"

bool trajectory_is_npy(const import_file *file);
bool trajectory_read_npy(culet_trajectory *trajectory, trajectory_reader *reader, culet_axes axes);

#endif
