// Reads COLMAP's cameras.txt and images.txt.
#ifndef CULET_IMPORT_TRAJECTORY_COLMAP_TEXT_H
#define CULET_IMPORT_TRAJECTORY_COLMAP_TEXT_H

#include "trajectory/colmap_model.h"

bool colmap_read_text_cameras(colmap_model *model, trajectory_reader *reader);
bool colmap_read_text_images(colmap_model *model, trajectory_reader *reader);

#endif
