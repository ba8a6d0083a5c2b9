// The meshes of a node, in assimp's sense, make one of ours. Nodes with the same list share it.
#ifndef CULET_IMPORT_ASSIMP_MESHES_H
#define CULET_IMPORT_ASSIMP_MESHES_H

#include "assimp/reader.h"

// Gives the nodes their meshes and objects, and finishes them.
bool assimp_read_meshes(assimp_reader *reader);

#endif
