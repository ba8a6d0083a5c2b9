// A seeded scene with every kind of surface, and cameras all through it. It is made of sums and
// products alone, so it is the same with any C library.
#ifndef TESTS_SHOWROOM_H
#define TESTS_SHOWROOM_H

#include "dice.h"
#include "fixture.h"

// `cells` by `cells` squares from -1 to 1, facing +Z. Free it with sheet_free().
typedef struct sheet {
    culet_mesh_desc desc;
    float *positions, *uvs, *colors;
    uint32_t *indices;
} sheet;

// Inner vertices stray by up to `stray` of a cell within the plane, and all by `bumps` out of it.
// Colours are random.
sheet sheet_make(dice *d, uint32_t cells, double stray, double bumps);
void sheet_free(sheet *s);

culet_mesh add_mesh(fixture *f, const culet_mesh_desc *desc);
culet_view add_view(fixture *f, const culet_view_desc *desc);

// A vast ground, and some 300 objects within 10 of the origin: plain, clustered with a coarser
// level, of very many triangles, masked, blended, posed, lines and points.
void showroom_fill(fixture *f, uint64_t seed);

// In perspective or not, with a far plane or not.
culet_camera showroom_camera(dice *d);

#endif
