// Reads the transforms.json of NeRF, instant-ngp and nerfstudio.
#ifndef CULET_IMPORT_TRAJECTORY_NERF_H
#define CULET_IMPORT_TRAJECTORY_NERF_H

#include "trajectory/frames.h"

bool trajectory_is_nerf(const import_file *file);
bool trajectory_read_nerf(culet_trajectory *trajectory, trajectory_reader *reader);

#endif
