// Assimp gives each mesh its own bones. A node's skin is the node itself, and then all of those.
#ifndef CULET_IMPORT_ASSIMP_SKINS_H
#define CULET_IMPORT_ASSIMP_SKINS_H

#include "assimp/reader.h"

// Of all the node's meshes together.
uint64_t assimp_count_bones(const assimp_reader *reader, const struct aiNode *node);

// For one of the model's nodes. NULL on failure.
const model_skin *assimp_read_skin(assimp_reader *reader, uint32_t node);

// `origins` are the geometry's vertices in the mesh, whose bones begin at `first_joint` of the
// skin.
bool assimp_read_influences(assimp_reader *reader, const struct aiMesh *mesh,
                            const uint32_t *origins, uint32_t first_joint,
                            model_geometry *geometry);

#endif
