// The Player's command line.
#ifndef PLAYER_OPTIONS_H
#define PLAYER_OPTIONS_H

#include <culet/culet.h>

typedef struct player_options {
    const char *record, *play, *screenshot, *device; // NULL when not given
    uint32_t width, height;
    uint32_t speed; // steps in each frame; 0 follows the clock
    bool validate, help;
} player_options;

culet_result player_read_options(int argc, char **argv, player_options *options,
                                 culet_error *error);

void player_print_help(void);

#endif
