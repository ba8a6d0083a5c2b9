// Reads OBJ, STL, PLY, FBX, COLLADA, 3MF and IFC through assimp. See docs/formats.md.
#ifndef CULET_IMPORT_ASSIMP_ASSIMP_H
#define CULET_IMPORT_ASSIMP_ASSIMP_H

#include "model/model.h"

// Whether the path has the extension of one of those formats.
bool assimp_reads(const char *path);

// Fills an empty model. The arrays of its geometries are left in `scratch`.
culet_result assimp_read(culet_model *model, const culet_model_desc *desc, import_arena *scratch);

#endif
