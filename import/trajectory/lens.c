#include "trajectory/lens.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// By their numbers in cameras.bin. No pinhole resembles those that have only a name.
static const trajectory_lens lenses[] = {
    {"SIMPLE_PINHOLE", 1, 3},
    {"PINHOLE", 2, 4},
    {"SIMPLE_RADIAL", 1, 4},
    {"RADIAL", 1, 5},
    {"OPENCV", 2, 8},
    {.name = "OPENCV_FISHEYE"},
    {"FULL_OPENCV", 2, 12},
    {"FOV", 2, 5},
    {.name = "SIMPLE_RADIAL_FISHEYE"},
    {.name = "RADIAL_FISHEYE"},
    {.name = "THIN_PRISM_FISHEYE"},
    {.name = "RAD_TAN_THIN_PRISM_FISHEYE"},
    {"SIMPLE_DIVISION", 1, 4},
    {"DIVISION", 2, 5},
    {.name = "SIMPLE_FISHEYE"},
    {.name = "FISHEYE"},
    {.name = "EUCM"},
    {.name = "EQUIRECTANGULAR"},
};
enum { LENS_COUNT = sizeof lenses / sizeof *lenses };

bool trajectory_refuse_lens(trajectory_reader *reader, const char *name)
{
    return trajectory_fail(reader,
                           "its camera is %.40s, which is not read as a pinhole; undistort the "
                           "images, and give the cameras that this makes",
                           name);
}

const trajectory_lens *trajectory_lens_named(trajectory_reader *reader, const char *name)
{
    for (size_t i = 0; i < LENS_COUNT; i++)
        if (lenses[i].parameters > 0 && strcmp(lenses[i].name, name) == 0)
            return &lenses[i];
    trajectory_refuse_lens(reader, name);
    return NULL;
}

const trajectory_lens *trajectory_lens_numbered(trajectory_reader *reader, uint64_t number)
{
    if (number < LENS_COUNT)
        return trajectory_lens_named(reader, lenses[number].name);
    trajectory_fail(reader, "its camera model has the unknown number %" PRIu64, number);
    return NULL;
}

static bool is_size(double size)
{
    return size >= 1 && size <= INT32_MAX && size == floor(size);
}

bool trajectory_check_size(trajectory_reader *reader, double width, double height)
{
    return (is_size(width) && is_size(height)) ||
           trajectory_fail(reader, "its size is %.10g by %.10g, and must be whole pixels", width,
                           height);
}

bool trajectory_finish_pinhole(trajectory_reader *reader, culet_intrinsics *pinhole)
{
    if (!(pinhole->fx > 0 && pinhole->fy > 0 && isfinite(pinhole->fx) && isfinite(pinhole->fy)))
        return trajectory_fail(reader, "its focal lengths are %g and %g, and must be above 0",
                               pinhole->fx, pinhole->fy);
    if (!isfinite(pinhole->cx) || !isfinite(pinhole->cy))
        return trajectory_fail(reader, "its cx or cy is not finite");
    pinhole->cx -= 0.5;
    pinhole->cy -= 0.5;
    return true;
}
