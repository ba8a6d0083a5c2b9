// Turns the keyboard and the mouse into a game's input.
#ifndef PLAYER_CONTROLS_H
#define PLAYER_CONTROLS_H

#include "game.h"

// What happened since the last step. Starts zeroed.
typedef struct controls {
    uint32_t tapped; // so that a press shorter than a step still counts
    float look_x, look_y;
    bool quit;
} controls;

void controls_poll(controls *c);

// The input of the next step.
game_input controls_take(controls *c);

#endif
