// Reads camera poses from the files that trackers and reconstructions write. It is part of the
// import library, and needs no GPU. See docs/trajectories.md.
#ifndef CULET_TRAJECTORY_H
#define CULET_TRAJECTORY_H

#include <culet/culet_camera.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct culet_trajectory culet_trajectory;

typedef struct culet_trajectory_desc {
    // A TUM trajectory, a .npy of shape (N, 4, 4), a COLMAP model's folder or a NeRF
    // transforms.json; UTF-8.
    const char *path;
    culet_axes axes;    // of the cameras in the first two; the others have their own
    culet_error *error; // if not NULL, receives a failure's file, line or entry, and cause
} culet_trajectory_desc;

typedef struct culet_trajectory_frame {
    double pose[16];             // rigid, camera to world, by columns, with CULET_AXES_OPENCV
    culet_intrinsics intrinsics; // in pixels of `width` by `height`; 0 if the file has none
    uint32_t width, height;      // 0 if the file gives none
    double fov_x;                // radians, where the file gives only that; else 0
    double seconds;              // NaN if the file gives none
    const char *name;            // of its image, in UTF-8; "" if the file gives none
} culet_trajectory_frame;

// A trajectory has at least one frame. On failure `*trajectory` is NULL.
CULET_API culet_result culet_trajectory_load(const culet_trajectory_desc *desc,
                                             culet_trajectory **trajectory);

// Valid as long as the trajectory, as are the strings below.
CULET_API const culet_trajectory_frame *culet_trajectory_frames(const culet_trajectory *trajectory,
                                                                size_t *count);

// The paths of the files that were read: one, or a COLMAP model's two. NULL past the last.
CULET_API const char *culet_trajectory_file(const culet_trajectory *trajectory, uint32_t index);

// A short phrase for each thing about its cameras that a pinhole leaves out, such as "lens
// distortion". NULL past the last.
CULET_API const char *culet_trajectory_omission(const culet_trajectory *trajectory, uint32_t index);

// NULL is allowed.
CULET_API void culet_trajectory_destroy(culet_trajectory *trajectory);

#ifdef __cplusplus
}
#endif

#endif
