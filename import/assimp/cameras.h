// Perspective cameras, which are all that assimp reads.
#ifndef CULET_IMPORT_ASSIMP_CAMERAS_H
#define CULET_IMPORT_ASSIMP_CAMERAS_H

#include "assimp/reader.h"

// The nodes must have their world transforms.
bool assimp_read_cameras(assimp_reader *reader);

#endif
