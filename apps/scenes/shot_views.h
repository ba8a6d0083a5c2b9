// The views of a renderer that draw a scene's shots, one after the other.
#ifndef APPS_SHOT_VIEWS_H
#define APPS_SHOT_VIEWS_H

#include "scene.h"

// Starts zeroed. The views go with their renderer.
typedef struct shot_views {
    uint32_t count;
    culet_view views[SCENE_MAX_VIEWS];
} shot_views;

// Creates, changes and destroys views to match the shot, and submits a frame of those awake.
culet_result shot_views_render(shot_views *set, culet_renderer *renderer, const scene_shot *shot,
                               culet_error *error);

// Whether rendering the shot gives this view new pictures and statistics.
bool shot_draws_view(const scene_shot *shot, uint32_t index);

#endif
