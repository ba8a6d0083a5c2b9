// What must be known of an STL file before assimp parses it.
#ifndef CULET_IMPORT_ASSIMP_STL_H
#define CULET_IMPORT_ASSIMP_STL_H

#include "assimp/reader.h"

// Refuses a file that is cut off. Assimp tells a binary one by its exact size, so this drops what
// follows the last facet.
bool assimp_inspect_stl(assimp_reader *reader);

#endif
