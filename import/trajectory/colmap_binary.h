// Reads COLMAP's cameras.bin and images.bin.
#ifndef CULET_IMPORT_TRAJECTORY_COLMAP_BINARY_H
#define CULET_IMPORT_TRAJECTORY_COLMAP_BINARY_H

#include "trajectory/colmap_model.h"

bool colmap_read_binary_cameras(colmap_model *model, trajectory_reader *reader);
bool colmap_read_binary_images(colmap_model *model, trajectory_reader *reader);

#endif
