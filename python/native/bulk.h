// Loops over NumPy's arrays that would be slow in Python. The package calls them as it does the
// library. A matrix is 16 values, row after row. Each returns the index of the first item that it
// refuses, or `count`.
#ifndef CULET_PYTHON_BULK_H
#define CULET_PYTHON_BULK_H

#include <culet/culet_camera.h>

CULET_API size_t culet_python_set_poses(culet_camera *cameras, size_t count, const double *poses,
                                        culet_axes axes, culet_error *error);

CULET_API size_t culet_python_set_intrinsics(culet_camera *cameras, size_t count, uint32_t width,
                                             uint32_t height, const culet_intrinsics *intrinsics,
                                             culet_error *error);

// Refuses those that are not finite, or not affine.
CULET_API size_t culet_python_make_transforms(culet_transform *transforms, size_t count,
                                              const double *matrices);

#endif
