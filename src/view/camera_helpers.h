// From a pixel to the world on the CPU, in doubles. culet_camera.h has the rest.
#ifndef CULET_VIEW_CAMERA_HELPERS_H
#define CULET_VIEW_CAMERA_HELPERS_H

#include "view/projection.h"

// A camera that fills a viewport.
typedef struct sized_camera {
    view_volume volume;
    bool is_panorama;
} sized_camera;

// What lies at a depth is at volume.eye + offset + depth * step.
typedef struct pixel_ray {
    vec3 offset, step;
} pixel_ray;

sized_camera camera_sized(const camera *c, uint32_t width, uint32_t height);

// `x` and `y` count pixels from the viewport's top left corner.
pixel_ray camera_ray(const sized_camera *c, double x, double y);

// Relative to volume.eye.
static inline vec3 ray_point(pixel_ray ray, double depth)
{
    return vec3_add(ray.offset, vec3_scale(ray.step, depth));
}

#endif
