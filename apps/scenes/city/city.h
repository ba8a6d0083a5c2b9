// What a benchmark may ask of the city beyond `city_scene`.
#ifndef CULET_CITY_H
#define CULET_CITY_H

#include "../scene.h"

// As `city_scene.create`, and for use with that scene's other functions. Besides the traffic, small
// objects sway in each frame, until `moving_share` of all objects move. The ground, walls and
// roofs never do.
culet_result city_create(const builtin_setup *setup, double moving_share, void **state,
                         scene_contents *contents);

#endif
