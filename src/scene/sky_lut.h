// A lookup table of the sky's light over a surface's lobes. See shared/environment.h.
#ifndef CULET_SCENE_SKY_LUT_H
#define CULET_SCENE_SKY_LUT_H

#include "scene/scene.h"

culet_result sky_lut_init(scene *s);

#endif
