// What a game gives the Player. Each game defines these once, and culet_add_game() links it with
// the Player's main() into a program of its own.
#ifndef PLAYER_GAME_H
#define PLAYER_GAME_H

#include <culet/culet.h>

enum { GAME_STEPS_PER_SECOND = 60, GAME_MAX_VIEWS = 4, GAME_OUTCOME_SIZE = 128 };

// In a recording, each is the letter in quotes.
typedef enum game_button {
    GAME_UP = 1 << 0,      // 'U': W or the up arrow
    GAME_DOWN = 1 << 1,    // 'D': S or the down arrow
    GAME_LEFT = 1 << 2,    // 'L': A or the left arrow
    GAME_RIGHT = 1 << 3,   // 'R': D or the right arrow
    GAME_ACTION = 1 << 4,  // 'A': Space or E
    GAME_RUN = 1 << 5,     // 'S': Shift
    GAME_RESTART = 1 << 6, // 'N': R or Enter
} game_button;

// A recording is the line "culet-input 1 NAME", with the game's name, and then lines of
// "STEPS BUTTONS LOOK_X LOOK_Y", such as "30 UR 0 0" or "5 - 12 0". '#' starts a comment line.
typedef struct game_input {
    uint32_t buttons;       // those that are held
    int32_t look_x, look_y; // how far the mouse went in this step, right and down
} game_input;

typedef struct game_frame {
    uint32_t width, height; // of the window, in pixels; never 0
    float fraction;         // how far to draw from the state before the last step (0) to it (1)
} game_frame;

// Rendered and shown first to last. Each has the window's size, and fills its own viewport.
typedef struct game_views {
    culet_view views[GAME_MAX_VIEWS];
    size_t count;
} game_views;

typedef struct game_info {
    const char *name; // of the program: one word
    const char *title;
    const char *controls; // lines for --help
    bool mouse_look;      // the window captures the mouse
} game_info;

typedef struct game game;

extern const game_info game_about;

// The renderer outlives the game. If it fails, the Player still destroys what `*created` holds.
culet_result game_create(culet_renderer *renderer, game **created, culet_error *error);

// The same inputs must always lead to the same state, so it uses no clock and no renderer.
void game_step(game *g, game_input input);

// Brings the scene up to date and lists its views, which the Player renders. Any number of steps,
// or none, may lie between two calls.
culet_result game_draw(game *g, game_frame frame, game_views *views, culet_error *error);

// One line that starts with "won", "lost" or "playing", and goes on with the score.
void game_outcome(const game *g, char line[GAME_OUTCOME_SIZE]);

// NULL is allowed.
void game_destroy(game *g);

#endif
