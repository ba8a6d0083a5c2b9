// The scene's time, which follows the clock.
#include "failure.h"
#include "viewer.h"

#include <math.h>

// The longest of the animations that play.
static double loop_seconds(const loaded_scene *scene)
{
    double longest = 0;
    const culet_placement *placement;
    for (uint32_t file = 0; (placement = scene_placement(scene, file)); file++) {
        culet_placement_info info = culet_placement_get_info(placement);
        culet_model_animation animation;
        for (uint32_t i = 0; culet_model_get_animation(info.model, i, &animation); i++)
            if (info.animation == CULET_ANIMATION_ALL || info.animation == (int32_t)i)
                longest = SDL_max(longest, animation.duration);
    }
    return longest;
}

// A built-in scene may move in any frame, unless its clock is stopped.
static bool is_still(const viewer *v)
{
    const char *animation = v->run->options.scene.animation;
    if (!scene_is_builtin(v->shown.scene))
        return v->shown.loop_seconds == 0;
    return !scene_get_info(v->shown.scene).scripted && animation &&
           SDL_strcmp(animation, "none") == 0;
}

bool is_playing(const viewer *v)
{
    return v->shown.scene && !v->shown.is_still && !v->settings.is_paused;
}

culet_result advance_scene(viewer *v)
{
    shown_scene *shown = &v->shown;
    culet_view_desc asked = v->settings.asked;
    culet_rect viewport = pane_viewport(v, PANE_MAIN);
    asked.width = viewport.width;
    asked.height = viewport.height;
    // A file's camera follows the shape of the picture, even while time stands still.
    bool is_reshaped = !scene_is_builtin(shown->scene) && (asked.width != shown->own_view.width ||
                                                           asked.height != shown->own_view.height);
    bool is_first = shown->next.frame == 0;
    if (!is_first && !is_playing(v) && !is_reshaped)
        return CULET_OK;
    if (!is_first && is_playing(v)) {
        shown->next.seconds += v->frame_seconds;
        if (shown->loop_seconds > 0)
            shown->next.seconds = fmod(shown->next.seconds, shown->loop_seconds);
    }
    frame_plan plan;
    RETURN_IF_FAILED(scene_advance(shown->scene, shown->next, &asked, &plan, v->error));
    shown->own_view = plan.views[0].desc;
    shown->next.frame++;
    if (is_first) {
        shown->loop_seconds = loop_seconds(shown->scene);
        shown->is_still = is_still(v);
    }
    viewer_redraw(v);
    return CULET_OK;
}
