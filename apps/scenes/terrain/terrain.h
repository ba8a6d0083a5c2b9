// Hills and valleys as one mesh, which only culling inside meshes can help with.
#ifndef CULET_TERRAIN_H
#define CULET_TERRAIN_H

#include "../scene.h"

extern const builtin_scene terrain_scene;

#endif
