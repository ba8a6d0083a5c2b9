// What assimp leaves out of 3MF: the unit, the names of objects, and models in several parts.
#ifndef CULET_IMPORT_ASSIMP_THREE_MF_H
#define CULET_IMPORT_ASSIMP_THREE_MF_H

#include "assimp/reader.h"

// Also checks the indices that assimp would follow unchecked. The source becomes an archive whose
// model is in one part.
bool assimp_inspect_3mf(assimp_reader *reader);

#endif
