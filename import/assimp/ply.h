// What must be known of a PLY file before assimp parses it.
#ifndef CULET_IMPORT_ASSIMP_PLY_H
#define CULET_IMPORT_ASSIMP_PLY_H

#include "assimp/reader.h"

// Checks that the file holds all that it counts. Assimp would take the memory for any count, and
// make up what is missing.
bool assimp_inspect_ply(assimp_reader *reader);

#endif
