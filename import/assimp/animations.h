// Animation of the nodes' transforms.
#ifndef CULET_IMPORT_ASSIMP_ANIMATIONS_H
#define CULET_IMPORT_ASSIMP_ANIMATIONS_H

#include "assimp/reader.h"

bool assimp_read_animations(assimp_reader *reader);

#endif
