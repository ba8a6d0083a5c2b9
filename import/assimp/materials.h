// From the Phong and physical materials of these formats to metallic-roughness.
#ifndef CULET_IMPORT_ASSIMP_MATERIALS_H
#define CULET_IMPORT_ASSIMP_MATERIALS_H

#include "assimp/reader.h"

// Decodes the images of the materials that the nodes use.
bool assimp_prepare_materials(assimp_reader *reader);

// The place in the model's materials of a mesh's, which is valid even on failure.
uint32_t assimp_read_material(assimp_reader *reader, const struct aiMesh *mesh, bool double_sided);

#endif
