#include "trajectory/pose.h"

#include "common/vec3.h"

#include <string.h>

// Rounding to two decimals changes the length of a quaternion by up to 0.01.
#define QUATERNION_TOLERANCE 0.02
// Scales that differ by less are one, and one so near 1 is rounding.
#define SCALE_TOLERANCE 5e-4

bool trajectory_compose(trajectory_reader *reader, const double translation[3],
                        const double quaternion[4], double pose[16])
{
    double length = hypot(vec3_length(vec3_from(quaternion)), quaternion[3]);
    if (!(fabs(length - 1) <= QUATERNION_TOLERANCE))
        return trajectory_fail(reader, "its quaternion has length %g, and a rotation's has 1",
                               length);
    vec3 v = vec3_scale(vec3_from(quaternion), 1 / length);
    double w = quaternion[3] / length;
    memset(pose, 0, 16 * sizeof *pose);
    for (size_t i = 0; i < 3; i++) {
        vec3 axis = {i == 0, i == 1, i == 2}, turn = vec3_scale(vec3_cross(v, axis), 2);
        vec3_store(vec3_add(axis, vec3_add(vec3_scale(turn, w), vec3_cross(v, turn))),
                   &pose[4 * i]);
        pose[12 + i] = translation[i];
    }
    pose[15] = 1;
    return true;
}

void trajectory_invert(double pose[16])
{
    double inverse[16] = {[15] = 1};
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++)
            inverse[4 * column + row] = pose[4 * row + column];
        inverse[12 + row] = 0 - vec3_dot(vec3_from(&pose[4 * row]), vec3_from(&pose[12]));
    }
    memcpy(pose, inverse, sizeof inverse);
}

void trajectory_remove_scale(double pose[16])
{
    double scale = vec3_length(vec3_from(pose));
    bool is_scaled = fabs(scale - 1) > SCALE_TOLERANCE;
    for (size_t i = 1; i < 3; i++)
        is_scaled &= fabs(vec3_length(vec3_from(&pose[4 * i])) / scale - 1) <= SCALE_TOLERANCE;
    for (size_t i = 0; i < 3 && is_scaled; i++)
        vec3_store(vec3_scale(vec3_from(&pose[4 * i]), 1 / scale), &pose[4 * i]);
}

bool trajectory_finish_pose(trajectory_reader *reader, culet_axes axes, double pose[16])
{
    culet_error error;
    if (culet_camera_set_pose(&(culet_camera){0}, pose, axes, &error) != CULET_OK)
        return trajectory_fail(reader, "%s", error.message);
    for (size_t i = 4; i < 12 && axes == CULET_AXES_OPENGL; i++)
        pose[i] = 0 - pose[i]; // a minus alone would make negative zeros
    return true;
}
