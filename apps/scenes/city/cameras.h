// The city's cameras. Each is a smooth function of time that keeps clear of all geometry.
#ifndef CULET_CITY_CAMERAS_H
#define CULET_CITY_CAMERAS_H

#include <culet/culet.h>

typedef enum city_view { CITY_STREET, CITY_ROOF, CITY_AIR, CITY_VIEW_COUNT } city_view;

// Indexed by city_view, and ended by NULL.
extern const char *const city_view_names[CITY_VIEW_COUNT + 1];

culet_camera city_camera(city_view view, double seconds);

#endif
