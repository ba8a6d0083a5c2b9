// Makes the poses of frames: rigid, camera to world, with OpenCV's axes.
#ifndef CULET_IMPORT_TRAJECTORY_POSE_H
#define CULET_IMPORT_TRAJECTORY_POSE_H

#include "trajectory/reader.h"

#include <culet/culet_camera.h>

// The matrix of a translation after the rotation of a quaternion, x y z w, of nearly unit length.
bool trajectory_compose(trajectory_reader *reader, const double translation[3],
                        const double quaternion[4], double pose[16]);

void trajectory_invert(double pose[16]);

// Divides the first three columns by the length of the first, if all are as long.
void trajectory_remove_scale(double pose[16]);

// Refuses what culet_camera_set_pose() would, and turns the camera's `axes` into OpenCV's.
bool trajectory_finish_pose(trajectory_reader *reader, culet_axes axes, double pose[16]);

#endif
