// One box of a building, with its facades and roof. A tower is several, one upon another.
#ifndef CULET_CITY_BUILDING_H
#define CULET_CITY_BUILDING_H

#include "site.h"

typedef struct city_building {
    city_rect rect;
    double base;
    int storeys;         // above the ground floor
    double ground_floor; // its height; 0 for a box that stands on another
    bool shops;
    unsigned free_sides; // a bit for each city_side that faces a street or the open air
    city_mesh bay, roof;
    city_material wall, roofing;
} city_building;

enum { BUILDING_FREESTANDING = (1 << SIDE_COUNT) - 1 };

// The top of the walls.
double building_eaves(const city_building *building);

// The level that things on a flat roof stand on.
double building_deck(const city_building *building);

// Leaves out the windows that `neighbours` would cover. The building itself may be among them.
void building_raise(city_site *site, const city_building *building, const city_building *neighbours,
                    int neighbour_count);

// Adds chimneys or machinery, as suits the roof.
void building_clutter(city_site *site, const city_building *building);

#endif
