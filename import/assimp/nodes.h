// The tree, less the nodes that assimp adds for its own ends.
#ifndef CULET_IMPORT_ASSIMP_NODES_H
#define CULET_IMPORT_ASSIMP_NODES_H

#include "assimp/reader.h"

// Gives the model its nodes, without meshes. In FBX, whose cameras look along X, a camera's node is
// followed by a child that looks along -Z.
bool assimp_read_nodes(assimp_reader *reader);

// The place in the model's nodes of the first with that name in assimp's scene, or MODEL_NONE.
uint32_t assimp_find_node(const assimp_reader *reader, const struct aiString *name);

#endif
