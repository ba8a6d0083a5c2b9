// The sections of meshes, nodes, deformers, cameras and lights. They follow those of materials.
#ifndef CULET_IMPORT_COOKED_NODES_H
#define CULET_IMPORT_COOKED_NODES_H

#include "cooked/shared.h"

void cooked_nodes(cooked_tables *t);

#endif
