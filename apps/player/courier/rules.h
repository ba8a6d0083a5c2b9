// The game itself: carry each parcel to the counter behind its door before the time is up.
#ifndef COURIER_RULES_H
#define COURIER_RULES_H

#include "game.h"
#include "plan.h"

enum { PARCEL_COUNT = 4, DOOR_STEPS = 24, PENALTY_SECONDS = 5 };

typedef enum round_status { ROUND_PLAYING, ROUND_WON, ROUND_LOST } round_status;

typedef struct round_state {
    round_status status;
    double x, z;
    double heading, pitch; // radians clockwise from north, and up
    uint32_t steps;        // so far; the traffic follows them
    int steps_left;
    int delivered, bumps;
    int cheer, daze; // steps that remain of the moment after a delivery, and after a bump
    place door;      // the only one that may be ajar
    int door_opened; // up to DOOR_STEPS
    bool door_opens;
} round_state;

round_state rules_start(void);
void rules_step(round_state *r, game_input input);

// The house that a parcel is for.
place rules_address(int parcel);

// Whether the action button would open a door.
bool rules_at_shut_door(const round_state *r);

int rules_seconds_left(const round_state *r);

#endif
