// What must be known of an OBJ file before assimp parses it.
#ifndef CULET_IMPORT_ASSIMP_OBJ_H
#define CULET_IMPORT_ASSIMP_OBJ_H

#include "assimp/reader.h"

// Vertices alone are a point cloud, which assimp reads only if the file names no object or group.
// So in such a file, this turns those names into comments.
bool assimp_inspect_obj(assimp_reader *reader);

#endif
