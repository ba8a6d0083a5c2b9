// The 2D parts: what lies over the street, and the marks on the map.
#ifndef COURIER_HUD_H
#define COURIER_HUD_H

#include "rules.h"

#include <culet/culet_text.h>

#define MAP_METRES 230.0

typedef struct hud {
    culet_renderer *renderer;
    culet_canvas screen, map;
    culet_texture arrow;
    culet_font *small, *large;
    float unit;          // pixels; the window is at least 960 by 720 of them
    culet_result result; // of the first call that failed, whose cause is in `cause`
    culet_error cause;
} hud;

// `h` starts zeroed.
culet_result hud_create(hud *h, culet_renderer *renderer, culet_error *error);
void hud_destroy(hud *h);

// Where the map goes.
culet_rect hud_map_viewport(game_frame frame);

culet_result hud_draw(hud *h, const round_state *r, game_frame frame, uint32_t object_count,
                      culet_error *error);

#endif
