#include "shot_views.h"

#include "failure.h"

static culet_result match_view(shot_views *set, culet_renderer *renderer, uint32_t index,
                               const scene_view *wanted)
{
    if (index < set->count) {
        RETURN_IF_FAILED(culet_view_update(renderer, set->views[index], &wanted->desc));
        return wanted->cut ? culet_view_cut(renderer, set->views[index]) : CULET_OK;
    }
    set->views[index] = culet_view_create(renderer, &wanted->desc);
    if (CULET_IS_NULL(set->views[index]))
        return culet_last_error(renderer)->code;
    set->count++;
    return CULET_OK;
}

static culet_result render_shot(shot_views *set, culet_renderer *renderer, const scene_shot *shot)
{
    while (set->count > shot->view_count)
        RETURN_IF_FAILED(culet_view_destroy(renderer, set->views[--set->count]));

    culet_view awake[SCENE_MAX_VIEWS];
    size_t awake_count = 0;
    for (uint32_t i = 0; i < shot->view_count; i++) {
        RETURN_IF_FAILED(match_view(set, renderer, i, &shot->views[i]));
        if (!shot->views[i].asleep)
            awake[awake_count++] = set->views[i];
    }
    return culet_render(renderer, awake, awake_count);
}

culet_result shot_views_render(shot_views *set, culet_renderer *renderer, const scene_shot *shot,
                               culet_error *error)
{
    return renderer_result(render_shot(set, renderer, shot), renderer, error);
}

bool shot_draws_view(const scene_shot *shot, uint32_t index)
{
    const scene_view *view = &shot->views[index];
    return index < shot->view_count && !view->asleep && view->desc.width > 0 &&
           view->desc.height > 0;
}
