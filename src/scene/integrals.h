// The integrals of the sky's light over a surface's lobes. See shared/lighting.h.
#ifndef CULET_SCENE_INTEGRALS_H
#define CULET_SCENE_INTEGRALS_H

#include "scene/scene.h"

culet_result integrals_init(scene *s);

#endif
