// The sections of images, textures and materials.
#ifndef CULET_IMPORT_COOKED_MATERIALS_H
#define CULET_IMPORT_COOKED_MATERIALS_H

#include "cooked/shared.h"

void cooked_materials(cooked_tables *t);

#endif
