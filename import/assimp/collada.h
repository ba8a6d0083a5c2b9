// What must be known of a COLLADA file before assimp parses it.
#ifndef CULET_IMPORT_ASSIMP_COLLADA_H
#define CULET_IMPORT_ASSIMP_COLLADA_H

#include "assimp/reader.h"

bool assimp_inspect_collada(assimp_reader *reader);
bool assimp_inspect_zipped_collada(assimp_reader *reader);

#endif
