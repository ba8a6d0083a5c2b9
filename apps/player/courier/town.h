// The town as objects in the renderer.
#ifndef COURIER_TOWN_H
#define COURIER_TOWN_H

#include "models.h"
#include "rules.h"

enum { WALL_PAINTS = 8, TOWER_PAINTS = 3, BRIGHT_PAINTS = 6 };

typedef struct town {
    culet_renderer *renderer;
    culet_result result; // of the first call that failed; after it, nothing more is tried
    uint32_t object_count;

    culet_mesh meshes[MODEL_COUNT];
    culet_material plain, glowing;
    culet_material walls[WALL_PAINTS], towers[TOWER_PAINTS], brights[BRIGHT_PAINTS];

    culet_instance doors[HOUSES_ACROSS][HOUSES_ACROSS][2];
    culet_instance parcels[PARCEL_COUNT], beacon;
    culet_instance cars[CAR_COUNT];
    culet_transform car_transforms[CAR_COUNT];
    place door_ajar;
} town;

// `t` starts zeroed. All that it makes goes with the renderer.
culet_result town_build(town *t, culet_renderer *renderer, culet_error *error);

// Moves the traffic, the doors, the parcels and the beacon. `door_opened` is from 0 to 1.
culet_result town_show(town *t, const round_state *r, double seconds, double door_opened,
                       culet_error *error);

#endif
