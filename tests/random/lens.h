// The oracle's idea of a camera, from each of the ways in which one may be given.
#ifndef TESTS_LENS_H
#define TESTS_LENS_H

#include "vector.h"

#include <culet/culet_camera.h>

// The screen is measured in pixels from the viewport's centre, with y up. Depth is the raw one,
// which grows towards the eye: (depth_gain * distance + depth_base) / w. A panorama is in
// perspective, with the distance from the eye as w, and zooms in pixels a radian.
typedef struct lens {
    vector eye, right, up, forward;
    bool is_perspective, is_panorama;
    double zoom, zoom_across; // pixels a unit, where w is 1
    double to_right, to_top;  // pixels from the axis to the middle of the samples
    double depth_gain, depth_base;
    double half_width, half_height;
    double least_w; // the near plane, in perspective
    double most_w;  // a panorama's far plane
} lens;

// Its `forward`, `up` and, in perspective, `fov_y` and `near_plane` must be given.
lens lens_of_camera(const culet_camera *camera, culet_rect viewport);

// The pose has CULET_AXES_OPENCV. A far plane of 0 is none.
lens lens_of_intrinsics(const culet_intrinsics *intrinsics, const double pose[16],
                        double near_plane, double far_plane, culet_rect viewport);

// With CULET_AXES_OPENGL between them.
lens lens_of_matrices(const double projection[16], const double view[16], culet_clip_space clip,
                      culet_rect viewport);

// Moved `offset` to the right, with what lies at `convergence` staying where it is on screen.
lens lens_of_eye(lens middle, double offset, double convergence);

// An orthographic lens that sees the same from the middle of its picture.
lens lens_centered(lens l);

// From a point relative to the eye to x times w, y times w, and w.
vector lens_project(const lens *l, vector point);

double lens_depth(const lens *l, double distance);

// What lies at a distance along the view axis is origin + distance * direction, from the eye.
typedef struct sight_line {
    vector origin, direction;
} sight_line;

// Through the centre of a pixel of the viewport.
sight_line lens_line(const lens *l, size_t column, size_t row);

// How many roundings a ray's direction may be off by: as far as the picture reaches from the axis
// where w is 1, and for a panorama what a device's sines may cost.
double lens_spread(const lens *l);

#endif
