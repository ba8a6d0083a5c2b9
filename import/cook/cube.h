// A cube around points. As fractions of its side, squares of distances and areas fit floats
// whatever the size and place of the mesh.
#ifndef CULET_IMPORT_COOK_CUBE_H
#define CULET_IMPORT_COOK_CUBE_H

#include "cook/point.h"

#include <float.h>
#include <math.h>
#include <stddef.h>

typedef struct cook_cube {
    double x, y, z; // its lowest corner
    double side;
} cook_cube;

static inline cook_box box_around(const cook_point *points, size_t count)
{
    cook_box box = {points[0], points[0]};
    for (size_t i = 1; i < count; i++)
        box = widen(box, points[i]);
    return box;
}

static inline cook_cube cube_around(cook_box box)
{
    cook_cube cube = {box.min.x, box.min.y, box.min.z, DBL_MIN};
    cube.side =
        fmax(fmax(cube.side, box.max.x - cube.x), fmax(box.max.y - cube.y, box.max.z - cube.z));
    return cube;
}

// Floats are far finer near 0 than near 1. The areas of triangles that small would underflow, and
// the simplifier would crawl through them a few at a pass.
static inline float snap(double value)
{
    return fabs(value) < 0x1p-24 ? 0 : (float)value;
}

static inline cook_point into_cube(const cook_cube *cube, cook_point p)
{
    return (cook_point){snap((p.x - cube->x) / cube->side), snap((p.y - cube->y) / cube->side),
                        snap((p.z - cube->z) / cube->side)};
}

static inline float finite_float(double value)
{
    return (float)fmin(fmax(value, -FLT_MAX), FLT_MAX);
}

static inline cook_point out_of_cube(const cook_cube *cube, cook_point p)
{
    return (cook_point){finite_float(cube->x + p.x * cube->side),
                        finite_float(cube->y + p.y * cube->side),
                        finite_float(cube->z + p.z * cube->side)};
}

#endif
