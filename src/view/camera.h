// A camera with its defaults filled in, and its projection for a viewport.
#ifndef CULET_VIEW_CAMERA_H
#define CULET_VIEW_CAMERA_H

#include "base/context.h"
#include "base/maths.h"
#include "scene/transform.h"

#include "shared/view.h"

typedef struct camera {
    vec3 eye;
    vec3 right, up, forward;
    bool is_orthographic;
    double half_height; // of the picture: at any distance if orthographic, else at distance 1
    double near_plane, far_plane;
} camera;

culet_result camera_from_desc(context *ctx, const culet_camera *desc, camera *made);
culet_camera camera_to_desc(const camera *c);

// `subpixel_bits` is the rasterizer's precision.
camera_record camera_project(const camera *c, uint32_t width, uint32_t height,
                             uint32_t subpixel_bits);

// The distance along the view axis that a value of the depth buffer stands for.
float camera_distance(const camera_record *projection, float depth);

// Splits a point into two floats that add up to it.
void split_point(vec3 point, float3 *high, float3 *low);

#endif
