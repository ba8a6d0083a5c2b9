// The city beyond `city_scene`.
#ifndef CULET_CITY_H
#define CULET_CITY_H

#include "../scene.h"

// The city by moonlight, with a light under each of many street lamps.
extern const builtin_scene night_scene;

// The city with a tenth of its objects, rounded down, moving in every frame.
extern const builtin_scene crowd_scene;

// The same, but that tenth is chosen at random for each frame.
extern const builtin_scene swarm_scene;

// How many objects of a city or crowd each step in time moves.
uint32_t city_moving_objects(const void *state);

#endif
