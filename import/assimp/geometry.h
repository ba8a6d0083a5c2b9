// The shapes of assimp's meshes. One may have triangles, lines and points, each a geometry of ours.
#ifndef CULET_IMPORT_ASSIMP_GEOMETRY_H
#define CULET_IMPORT_ASSIMP_GEOMETRY_H

#include "assimp/reader.h"

// Refuses indices out of range, and more vertices or indices than a renderer takes.
bool assimp_check_meshes(assimp_reader *reader);

typedef struct assimp_shape {
    const struct aiMesh *mesh; // without polygons
    culet_topology topology;
    const uint32_t *uv_sets; // which two of the mesh's to take; MODEL_NONE for none
} assimp_shape;

bool assimp_has_topology(const struct aiMesh *mesh, culet_topology topology);

// Returns, for each of the geometry's vertices, which of the mesh's it is; NULL on failure.
const uint32_t *assimp_read_geometry(assimp_reader *reader, const assimp_shape *shape,
                                     model_geometry *geometry);

// A sum over the triangles, which is 0 if each has a twin that faces the other way. Those of
// several meshes can be added up.
uint64_t assimp_sum_facings(const struct aiMesh *mesh);

#endif
