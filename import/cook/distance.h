// How far one surface strays from another.
#ifndef CULET_IMPORT_COOK_DISTANCE_H
#define CULET_IMPORT_COOK_DISTANCE_H

#include "cook/bvh.h"

// The distance from the other surface that 99.5% of each one's samples keep within, but no less
// than 0.7 of the largest, nor than `least`. The corners of `coarse` are among those of `full`.
float cook_surface_distance(const cook_bvh *full, const cook_bvh *coarse, float least);

// The same with fewer samples, for surfaces that are one step apart. The corners of each need only
// be those that the other lacks. If both are one sheet, `normals` may give that of `fine` at each
// point, or zero. Then only the triangles of `coarse` that point away from it are sampled.
float cook_step_distance(const cook_bvh *fine, const cook_bvh *coarse, const cook_point *normals,
                         float least);

#endif
