// How bright a scene's lights are, for automatic exposure. Nothing here depends on where lights,
// instances or cameras are, so none of them can change the exposure by moving.
#ifndef CULET_SCENE_EXPOSURE_H
#define CULET_SCENE_EXPOSURE_H

#include "base/context.h"

// What a light is likely to give the things that it is meant for.
float typical_illuminance(const culet_light_desc *light);

#endif
