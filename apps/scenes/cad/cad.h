// A process plant as CAD exports it: each object is a mesh of its own.
#ifndef CULET_CAD_H
#define CULET_CAD_H

#include "../scene.h"

extern const builtin_scene cad_scene;

#endif
