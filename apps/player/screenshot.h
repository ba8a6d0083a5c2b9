#ifndef PLAYER_SCREENSHOT_H
#define PLAYER_SCREENSHOT_H

#include "game.h"

// Saves the views' latest pictures as one PNG, put together as the window shows them.
culet_result screenshot_save(culet_renderer *renderer, const game_views *views, game_frame frame,
                             const char *path, culet_error *error);

#endif
