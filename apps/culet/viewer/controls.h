// All that the user can ask for, with its key, its button and its line of the help.
#ifndef CULET_VIEWER_CONTROLS_H
#define CULET_VIEWER_CONTROLS_H

#include "page.h"

#include <SDL3/SDL_events.h>

typedef enum action_kind {
    ACTION_NONE,
    ACTION_OPEN,
    ACTION_TREE,
    ACTION_SEARCH,
    ACTION_FRAME,
    ACTION_HIDE,
    ACTION_ISOLATE,
    ACTION_SHOW_ALL,
    ACTION_FRONT,
    ACTION_SIDE,
    ACTION_TOP,
    ACTION_ORTHO,
    ACTION_RESET,
    ACTION_EDGES,
    ACTION_SECTION,
    ACTION_NEXT_AXIS,
    ACTION_FLIP,
    ACTION_LOWER,
    ACTION_RAISE,
    ACTION_PAUSE,
    ACTION_CULLING,
    ACTION_MODE,
    ACTION_LOD,
    ACTION_PAINT,
    ACTION_OUTSIDE,
    ACTION_FREEZE,
    ACTION_HIDE_CULLED,
    ACTION_VSYNC,
    ACTION_BARS,
    ACTION_SCREENSHOT,
    ACTION_CAPTURE,
    ACTION_HELP,

    // Each of these has an argument.
    ACTION_AXIS,   // 0 to 2
    ACTION_SELECT, // a node
    ACTION_FOLD,
    ACTION_SHOW,
    ACTION_SCROLL, // a list

    // These are dragged, as is a scroll bar.
    ACTION_SLIDE,
    ACTION_WIDEN,
    ACTION_COUNT,
} action_kind;

typedef struct control {
    const char *label; // of its button
    const char *effect;
    SDL_Scancode key, other_key;
    SDL_Keymod modifier; // SDL_KMOD_CTRL, SDL_KMOD_SHIFT or none
    bool repeats;        // while its key is held
} control;

extern const control controls[ACTION_COUNT];

action_kind action_of_key(const SDL_KeyboardEvent *key);

typedef struct key_name {
    char text[64];
} key_name;

// As the user's layout has it; "" if it has no key.
key_name action_key_name(action_kind action);

void list_controls(text_page *page);

#endif
