#include "bulk.h"

#include <math.h>

size_t culet_python_set_poses(culet_camera *cameras, size_t count, const double *poses,
                              culet_axes axes, culet_error *error)
{
    for (size_t i = 0; i < count; i++) {
        double columns[16];
        for (size_t k = 0; k < 16; k++)
            columns[k] = poses[16 * i + k % 4 * 4 + k / 4];
        if (culet_camera_set_pose(&cameras[i], columns, axes, error) != CULET_OK)
            return i;
    }
    return count;
}

size_t culet_python_set_intrinsics(culet_camera *cameras, size_t count, uint32_t width,
                                   uint32_t height, const culet_intrinsics *intrinsics,
                                   culet_error *error)
{
    size_t i = 0;
    while (i < count && culet_camera_set_intrinsics(&cameras[i], width, height, &intrinsics[i],
                                                    error) == CULET_OK)
        i++;
    return i;
}

size_t culet_python_make_transforms(culet_transform *transforms, size_t count,
                                    const double *matrices)
{
    const double tolerance = 1e-5; // what inverting a matrix of floats leaves in its last row
    for (size_t i = 0; i < count; i++) {
        const double *m = matrices + 16 * i;
        double sum = 0;
        for (size_t row = 0; row < 3; row++) {
            sum += transforms[i].position[row] = m[4 * row + 3];
            for (size_t axis = 0; axis < 3; axis++)
                sum += transforms[i].basis[3 * axis + row] = (float)m[4 * row + axis];
        }
        if (!isfinite(sum) ||
            !(fabs(m[12]) + fabs(m[13]) + fabs(m[14]) + fabs(m[15] - 1) < tolerance))
            return i;
    }
    return count;
}
