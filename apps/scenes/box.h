// The boxes around what a scene holds, and the planes that cut them.
#ifndef APPS_BOX_H
#define APPS_BOX_H

#include "common/vec3.h"
#include "scene.h"

vec3 box_centre(const scene_contents *box);
vec3 box_size(const scene_contents *box);

// The half diagonal, or 1 for a box of no size.
double box_radius(const scene_contents *box);

// How far the box reaches from `origin` along `direction`.
double box_reach(const scene_contents *box, vec3 origin, vec3 direction);

// Makes the box hold `other` too, or if it `is_first`, that alone. Its counts stay.
void box_grow(scene_contents *box, const scene_contents *other, bool is_first);

// Whether a clip plane keeps any of it.
bool box_reaches_plane(const scene_contents *box, const double plane[4]);

// Shrinks the box towards what the planes keep of it. False, with no change, if they keep nothing.
bool box_clip(scene_contents *box, const double planes[CULET_MAX_CLIP_PLANES][4]);

bool has_clip_plane(const double planes[CULET_MAX_CLIP_PLANES][4]);

// Whether it is other than zero.
bool is_direction(const double xyz[3]);

#endif
