// Lists the city's objects from the centre outwards, without a renderer. A small city is the start
// of a larger one.
#ifndef CULET_CITY_GENERATE_H
#define CULET_CITY_GENERATE_H

#include "kit.h"
#include "layout.h"

#define CITY_SEA_LEVEL (-2.0)
#define CITY_SKYLINE 215.0 // nothing reaches this high

// A car's round of its block. Cars only ever turn right, so no two rounds cross.
typedef struct city_drive {
    city_loop loop;
    double start, speed;
} city_drive;

typedef struct city_object {
    city_mesh mesh;
    city_material material;
    culet_transform transform; // at time 0
    const city_drive *drive;   // NULL for all but the traffic; valid during the visit
} city_object;

// Returns false to be given no more objects.
typedef bool city_visitor(void *user, const city_object *object);

// The first object is the sea that the city stands in.
void city_generate(uint64_t seed, city_visitor *visit, void *user);

culet_transform city_drive_transform(const city_drive *drive, double seconds);

#endif
