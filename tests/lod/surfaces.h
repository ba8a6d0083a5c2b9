// Generated meshes that are large or awkward enough for a hierarchy, within about 1 of their
// origin.
#ifndef TESTS_LOD_SURFACES_H
#define TESTS_LOD_SURFACES_H

#include "base/arena.h"

#include <culet/culet_import.h>

// From 0 up to 1.
float random_unit(uint32_t *state);

// Never fails.
void *surface_allocate(import_arena *memory, size_t count, size_t size);

// Room for so many vertices, with their positions, and indices.
culet_mesh_desc surface_empty(uint32_t vertices, uint32_t indices, import_arena *memory);

// As a scan is: rough at all scales, with uneven vertices and normals. It has `side` squared quads
// over x and z from -1 to 1.
culet_mesh_desc surface_ground(uint32_t side, import_arena *memory);

// A closed, rough ring with normals, of twice `side` squared quads. Its vertices are doubled along
// two seams, across which its UVs jump by 1.
culet_mesh_desc surface_ring(uint32_t side, import_arena *memory);

culet_mesh_desc surface_tree(uint32_t leaves, import_arena *memory); // on twigs
culet_mesh_desc surface_grass(uint32_t blades, import_arena *memory);
culet_mesh_desc surface_wires(uint32_t wires, import_arena *memory); // long, and sagging

#endif
