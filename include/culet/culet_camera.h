// Cameras from matrices, intrinsics and poses, and back again. None of these needs a renderer.
//
// - A matrix is 16 values, column after column, and multiplies column vectors, as in OpenGL, GLM
//   and glTF: its translation is values 12 to 14. Transpose a C or NumPy array of rows first.
// - `width` and `height` are those of the viewport that the camera fills.
// - `error` may be NULL. A call that fails writes nothing else.
#ifndef CULET_CAMERA_H
#define CULET_CAMERA_H

#include <culet/culet.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Poses --------------------------------------------------------------------------------------

// A camera's own axes.
typedef enum culet_axes {
    CULET_AXES_OPENCV, // x right, y down, z forward
    CULET_AXES_OPENGL, // x right, y up, z back
} culet_axes;

// Sets `position`, `forward` and `up` alone, from a camera-to-world matrix. One that scales, skews
// or mirrors is refused. Rounding to floats or to four decimals does no harm.
CULET_API culet_result culet_camera_set_pose(culet_camera *camera, const double pose[16],
                                             culet_axes axes, culet_error *error);
CULET_API culet_result culet_camera_get_pose(const culet_camera *camera, culet_axes axes,
                                             double pose[16], culet_error *error);

// ---- Intrinsics ---------------------------------------------------------------------------------

// A pinhole as OpenCV has it, in pixels: y points down and pixel centres lie at whole numbers, so
// the middle of a picture is ((width - 1) / 2, (height - 1) / 2).
typedef struct culet_intrinsics {
    double fx, fy, cx, cy;
} culet_intrinsics;

// Makes the camera that pinhole. It keeps its pose, `near_plane` and `far_plane`.
CULET_API culet_result culet_camera_set_intrinsics(culet_camera *camera, uint32_t width,
                                                   uint32_t height,
                                                   const culet_intrinsics *intrinsics,
                                                   culet_error *error);

// Of a perspective camera, with its jitter in them.
CULET_API culet_result culet_camera_get_intrinsics(const culet_camera *camera, uint32_t width,
                                                   uint32_t height, culet_intrinsics *intrinsics,
                                                   culet_error *error);

// ---- Matrices -----------------------------------------------------------------------------------

// What a projection matrix maps to, which the matrix itself does not tell. Zeroed, it is OpenGL's.
typedef struct culet_clip_space {
    bool zero_to_one; // depth runs from 0 to 1, as in Vulkan, Direct3D and Metal; else from -1
    bool y_down;      // y is -1 at the top of the picture, as in Vulkan
    bool reversed;    // depth is 1 at the near plane, rather than at the far one
} culet_clip_space;

// Replaces the whole camera. `projection` is perspective or orthographic, and may be off centre or
// without a far plane. `view` is world to camera and rigid, or NULL for the identity. The two may
// use any axes between them, but must not mirror the picture. An orthographic camera is placed in
// the middle of its picture.
CULET_API culet_result culet_camera_set_matrices(culet_camera *camera, const double projection[16],
                                                 const double view[16], culet_clip_space clip,
                                                 culet_error *error);

// With CULET_AXES_OPENGL between them, and its jitter in them. Either may be NULL. A panorama has
// none.
CULET_API culet_result culet_camera_get_matrices(const culet_camera *camera, uint32_t width,
                                                 uint32_t height, culet_clip_space clip,
                                                 double projection[16], double view[16],
                                                 culet_error *error);

// ---- Stereo -------------------------------------------------------------------------------------

// The left and the right eye of a perspective camera, `separation` apart with parallel axes. Their
// pictures are shifted so that they agree at the depth `convergence`, which may be INFINITY.
CULET_API culet_result culet_camera_stereo(const culet_camera *camera, uint32_t width,
                                           uint32_t height, double separation, double convergence,
                                           culet_camera eyes[2], culet_error *error);

// ---- Pixels and points --------------------------------------------------------------------------

// Here x and y count pixels from the viewport's top left corner, so the first pixel's centre is
// (0.5, 0.5). A depth is as in CULET_DEPTH. All three take panoramas too.

typedef struct culet_ray {
    double origin[3];    // where the depth is 0
    double direction[3]; // of length 1
} culet_ray;

CULET_API culet_result culet_camera_ray(const culet_camera *camera, uint32_t width, uint32_t height,
                                        double x, double y, culet_ray *ray, culet_error *error);

// From x, y and a finite depth to a point of the world.
CULET_API culet_result culet_camera_unproject(const culet_camera *camera, uint32_t width,
                                              uint32_t height, const double pixel[3],
                                              double point[3], culet_error *error);

// The way back. For a point that is not in front of a perspective camera, x and y are NaN.
CULET_API culet_result culet_camera_project(const culet_camera *camera, uint32_t width,
                                            uint32_t height, const double point[3], double pixel[3],
                                            culet_error *error);

#ifdef __cplusplus
}
#endif

#endif
