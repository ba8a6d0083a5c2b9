// What must be known of an FBX file before assimp parses it.
#ifndef CULET_IMPORT_ASSIMP_FBX_H
#define CULET_IMPORT_ASSIMP_FBX_H

#include "assimp/reader.h"

// Checks that its records are whole and not too deep for assimp's recursion, and charges its packed
// arrays.
bool assimp_inspect_fbx(assimp_reader *reader);

#endif
