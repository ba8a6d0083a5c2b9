// Reads a TUM trajectory, or another table of positions and quaternions whose header names them.
#ifndef CULET_IMPORT_TRAJECTORY_TUM_H
#define CULET_IMPORT_TRAJECTORY_TUM_H

#include "trajectory/frames.h"

bool trajectory_read_tum(culet_trajectory *trajectory, trajectory_reader *reader, culet_axes axes);

#endif
