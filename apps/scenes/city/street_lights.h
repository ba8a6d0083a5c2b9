// Real lights for the city's street lamps.
#ifndef CULET_CITY_STREET_LIGHTS_H
#define CULET_CITY_STREET_LIGHTS_H

#include <culet/culet.h>

// Lights the 4,096 lamps that are nearest the tour, in a city of so many objects.
culet_result city_light_streets(culet_renderer *renderer, uint64_t seed, uint32_t objects);

#endif
