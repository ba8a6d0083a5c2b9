// KHR_draco_mesh_compression: what it decodes stands in for a primitive's accessors.
#ifndef CULET_IMPORT_GLTF_DRACO_H
#define CULET_IMPORT_GLTF_DRACO_H

#include "gltf/accessor.h"
#include "gltf/reader.h"

typedef struct gltf_draco_mesh gltf_draco_mesh;

// Each decodes primitives that are compressed with Draco, side by side: those of the shown nodes
// that are not deferred, or those that are given, of which any may be NULL.
bool gltf_prepare_draco(gltf_reader *reader);
bool gltf_decode_draco(gltf_reader *reader, json_t *const *primitives, size_t count);
void gltf_free_draco_meshes(gltf_reader *reader);

// The buffer view of its data, or GLTF_NONE.
uint32_t gltf_draco_view(gltf_document *doc, json_t *primitive);

// NULL unless the primitive is compressed with Draco.
const gltf_draco_mesh *gltf_find_draco_mesh(gltf_reader *reader, json_t *primitive);

// What Draco gives in place of `accessor`, which is attribute `name` of the primitive.
const gltf_accessor *gltf_draco_accessor(gltf_document *doc, const gltf_draco_mesh *mesh,
                                         json_t *primitive, const char *name,
                                         const gltf_accessor *accessor);

// NULL for a cloud of points.
const gltf_accessor *gltf_draco_indices(const gltf_draco_mesh *mesh);

#endif
