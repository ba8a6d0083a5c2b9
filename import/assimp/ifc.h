// What must be known of an IFC file before assimp parses it.
#ifndef CULET_IMPORT_ASSIMP_IFC_H
#define CULET_IMPORT_ASSIMP_IFC_H

#include "assimp/reader.h"

// Refuses another schema and a file that is cut off, reads the units that are not metric, and
// writes the strings so that assimp keeps them whole.
bool assimp_inspect_ifc(assimp_reader *reader);

#endif
