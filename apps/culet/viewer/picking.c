// Finds the object under a click. Glass counts, though it owns no pixels of the frames on show.
#include "failure.h"
#include "viewer.h"

#include <math.h>

// How far a click may miss, in the desktop's units.
static const float pick_reach = 2;

static bool is_blended(culet_renderer *renderer, culet_instance instance)
{
    culet_instance_info info;
    culet_material_desc material;
    return culet_instances_get(renderer, &instance, 1, &info) == CULET_OK &&
           !CULET_IS_NULL(info.material) &&
           culet_material_get(renderer, info.material, &material) == CULET_OK &&
           (material.alpha_mode == CULET_ALPHA_BLEND || material.transmission > 0);
}

bool finds_glass(const object_marks *marks, bool all)
{
    for (uint32_t object = 1; object <= marks->count; object++) {
        if (!all && !(marks->flags[object] & CULET_SELECTED))
            continue;
        culet_instance instances[64];
        uint32_t count =
            scene_object_instances(marks->scene, object, instances, SDL_arraysize(instances));
        if (count > SDL_arraysize(instances)) // a wrong yes costs only time
            return true;
        for (uint32_t i = 0; i < count; i++)
            if (is_blended(marks->renderer, instances[i]))
                return true;
    }
    return false;
}

static void discard_pick(viewer *v)
{
    if (!CULET_IS_NULL(v->shown.pick.readback))
        culet_readback_take(v->window.renderer, v->shown.pick.readback, CULET_POLL, NULL, 0);
    v->shown.pick = (pending_pick){0};
}

// This frame is never presented.
static culet_result draw_solid_glass(viewer *v, const viewer_pane *pane)
{
    culet_view_desc desc = pane->desc;
    desc.draw.solid_glass = true;
    viewer_redraw(v);
    RETURN_IF_FAILED(culet_view_update(v->window.renderer, pane->view, &desc));
    return viewer_render(v, &pane->view, 1);
}

culet_result pick_request(viewer *v)
{
    culet_renderer *renderer = v->window.renderer;
    const float *at = v->requests.pick_at;
    const viewer_pane *pane = &v->shown.panes[viewer_pane_end(v) - 1];
    if (at[0] < (float)pane->desc.viewport.x)
        pane = &v->shown.panes[PANE_MAIN];
    if (v->shown.has_glass && !pane->desc.draw.solid_glass)
        RETURN_IF_FAILED(renderer_result(draw_solid_glass(v, pane), renderer, v->error));

    int32_t reach = (int32_t)roundf(pick_reach * SDL_clamp(v->size.scale, 1, 16));
    uint32_t side = 2 * (uint32_t)reach + 1;
    culet_area area = {(int32_t)at[0] - reach, (int32_t)at[1] - reach, side, side};
    discard_pick(v);
    v->shown.pick = v->requests.click;
    v->shown.pick.readback = culet_view_request_pick(renderer, pane->view, area);
    return CULET_IS_NULL(v->shown.pick.readback) ? fail_in_renderer(v->error, renderer) : CULET_OK;
}

culet_result pick_poll(viewer *v)
{
    shown_scene *shown = &v->shown;
    pending_pick pick = shown->pick;
    if (CULET_IS_NULL(pick.readback))
        return CULET_OK;
    culet_hit hit;
    culet_result result =
        culet_readback_take_pick(v->window.renderer, pick.readback, CULET_POLL, &hit);
    if (result == CULET_NOT_READY)
        return CULET_OK;
    RETURN_IF_FAILED(renderer_result(result, v->window.renderer, v->error));
    shown->pick = (pending_pick){0};
    uint32_t object = hit.id <= shown->marks.count ? hit.id : 0;
    select_node(v, object ? tree_node_of_object(&shown->tree, object) : NO_NODE, object, pick.adds);
    if (pick.frames && object)
        frame_selection(v);
    return CULET_OK;
}
