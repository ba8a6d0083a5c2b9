// Between the scene's vertices, a capture's, and the floats of a desc.
#ifndef CULET_CAPTURE_VERTICES_H
#define CULET_CAPTURE_VERTICES_H

#include "renderer/capture/format.h"

// NULL if the table is empty.
const void *capture_row_of(const scene *s, table_kind kind, size_t row);

// A mesh with only these vertices, as they lie in the scene.
captured_mesh capture_vertices(const scene *s, const mesh_record *mesh, uint32_t count);

// Each array is NULL, or has room for an attribute that the mesh has.
void capture_decode_vertices(const captured_mesh *mesh, float *normals, float *tangents,
                             float *colors);

#endif
