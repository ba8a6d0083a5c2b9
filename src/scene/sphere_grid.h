// Light on a grid of longitudes and latitudes, and its exact convolution with a lobe.
#ifndef CULET_SCENE_SPHERE_GRID_H
#define CULET_SCENE_SPHERE_GRID_H

#include "base/context.h"
#include "base/maths.h"

// Radiance times solid angle, and that solid angle.
typedef struct flux {
    double red, green, blue, area;
} flux;

// It has width / 2 + 1 rows, of which the first and the last lie on the poles.
typedef struct sphere_grid {
    uint32_t width; // a power of 2, up to WIDEST_LEVEL
    flux *cells;
} sphere_grid;

static inline void flux_add(flux *sum, flux light, double share)
{
    sum->red += light.red * share;
    sum->green += light.green * share;
    sum->blue += light.blue * share;
    sum->area += light.area * share;
}

static inline vec3 flux_radiance(flux light)
{
    return vec3_scale((vec3){light.red, light.green, light.blue}, 1 / light.area);
}

// `u` and `v` run from 0 to 1, across and down an equirectangular picture.
static inline vec3 sphere_direction(double u, double v)
{
    double level = sin(PI * v);
    return (vec3){-level * sin(2 * PI * u), cos(PI * v), level * cos(2 * PI * u)};
}

// Shares light among the four cells around its place, which keeps its centre where it is.
void sphere_grid_add(sphere_grid grid, double u, double v, flux light);

// Replaces `half`, which is half as wide.
void sphere_grid_halve(sphere_grid grid, sphere_grid half);

// Makes a grid ready for sphere_grid_blur(), and useless for all else.
void sphere_grid_transform(sphere_grid grid);

// Weighs all of the light by a GGX lobe around each cell, as seen straight on. At an `alpha` of 1,
// that is the cosine of a matt surface. The flux_radiance() of a cell of `blurred` is the result.
void sphere_grid_blur(sphere_grid transformed, double alpha, flux *blurred);

#endif
