// From a primitive's accessors to indexed triangles, lines or points.
#ifndef CULET_IMPORT_GLTF_GEOMETRY_H
#define CULET_IMPORT_GLTF_GEOMETRY_H

#include "gltf/reader.h"

// An index into the model's geometries; MODEL_NONE if there is nothing to draw.
uint32_t gltf_read_geometry(gltf_reader *reader, json_t *primitive, const model_material *material);

// Reads the arrays of those that were deferred, from `first` up to `end`.
void gltf_complete_geometries(gltf_reader *reader, uint32_t first, uint32_t end);

#endif
