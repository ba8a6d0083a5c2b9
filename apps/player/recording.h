// A game's input as text, in the format that game.h describes.
#ifndef PLAYER_RECORDING_H
#define PLAYER_RECORDING_H

#include "game.h"

enum {
    RECORDING_MAX_BYTES = 1 << 27,
    RECORDING_MAX_STEPS = 24 * 60 * 60 * GAME_STEPS_PER_SECOND,
    RECORDING_MAX_LOOK = 100000,
};

typedef struct input_run {
    uint32_t steps;
    game_input input;
} input_run;

// Starts zeroed.
typedef struct recording {
    input_run *runs;
    size_t count, capacity;
    uint32_t steps; // of all runs
} recording;

// Where playing has got to. Starts zeroed.
typedef struct recording_cursor {
    size_t run;
    uint32_t step;
} recording_cursor;

culet_result recording_add(recording *r, input_run run, culet_error *error);

// The cursor must be before the end: its `run` below the recording's `count`.
game_input recording_next(const recording *r, recording_cursor *cursor);

culet_result recording_load(recording *r, const char *path, culet_error *error);
culet_result recording_save(const recording *r, const char *path, culet_error *error);
void recording_free(recording *r);

#endif
