// A box around the scene, for shadows to be fitted to. It may be too large, and never too small.
#ifndef CULET_SCENE_EXTENT_H
#define CULET_SCENE_EXTENT_H

#include "scene/scene.h"

void extent_reset(scene *s);

// Notes an instance that has joined a group of still ones.
void extent_add_still(scene *s, uint32_t slot);

// After the groups have been sealed.
void extent_seal(scene *s);

#endif
