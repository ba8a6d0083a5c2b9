// All that depends on how a camera projects: in perspective or in parallel, off centre, with
// unequal focal lengths, with jitter. lib/projection.slang is its other half.
#ifndef CULET_VIEW_PROJECTION_H
#define CULET_VIEW_PROJECTION_H

#include "view/camera.h"

#include "shared/camera.h"

#include <culet/culet_vulkan.h>

// What a camera sees in a viewport. Lengths are at any distance if it is parallel, and else at 1.
typedef struct view_volume {
    vec3 eye; // a parallel camera's is moved to the middle of the picture
    vec3 right, up, forward;
    bool is_parallel;
    double near_plane, far_plane;
    double corner;        // how far the furthest corner is off the axis
    double pixel;         // the longer side of one
    double pixels_a_unit; // along the side on which there are more
    double center[2];     // of the picture: right of the axis, and above it
    double half_size[2];  // of the picture
    double jitter[2];     // as `center`; it moves the samples, and nothing that is fitted to them
    uint32_t width, height;
} view_volume;

view_volume volume_of(const camera *c, uint32_t width, uint32_t height);

// A square parallel view along the axes of `pose`, whose lens is ignored.
view_volume volume_of_box(camera pose, double half_size, double near_plane, double far_plane,
                          uint32_t pixels);

// The least and the most of `direction` . p over the picture at distance 1, in perspective.
void volume_span(const view_volume *volume, vec3 direction, double *least, double *most);

// Rows that take a point relative to the GPU's eye of `from` to the pixels and depth of `box`.
void volume_map_to_box(const view_volume *from, const view_volume *box, float4 rows[3]);

// `subpixel_bits` is the rasterizer's precision.
camera_record projection_of(const view_volume *volume, uint32_t subpixel_bits);

// A point r relative to the eye is inside if normal . r + offset >= 0.
typedef struct plane {
    vec3 normal;
    double offset;
    double rounding, offset_rounding; // what the GPU's floats may add: a unit of size, and fixed
} plane;

enum { PLANE_COUNT = 6 };

typedef struct frustum {
    vec3 eye;
    plane planes[PLANE_COUNT + CULET_MAX_CLIP_PLANES]; // its own, and room for more
    uint32_t count;
} frustum;

// Of a picture that is wider and higher by `margin` pixels.
frustum projection_frustum(const camera_record *projection, double margin);

culet_vulkan_camera projection_for_host(const camera_record *projection);

#endif
