// Which camera the user steers, and the views that a key gives it.
#include "lens.h"
#include "viewer.h"

pane_kind steered_pane(const viewer *v)
{
    return v->shown.is_frozen ? PANE_OUTSIDE : PANE_MAIN;
}

camera_rig *steer(viewer *v)
{
    v->shown.is_steered |= !v->shown.is_frozen;
    return &v->shown.panes[steered_pane(v)].rig;
}

static void frame_box(viewer *v, const scene_contents *box)
{
    culet_rect viewport = pane_viewport(v, steered_pane(v));
    rig_frame(steer(v), box, fmax(viewport.width, 1) / fmax(viewport.height, 1));
}

static void frame_all(viewer *v)
{
    scene_contents box;
    if (v->shown.hidden_count == 0 || !marks_bounds(&v->shown.marks, CULET_HIDDEN, false, &box))
        box = viewer_box(v);
    frame_box(v, &box);
}

void frame_selection(viewer *v)
{
    scene_contents box;
    bool has_selection = marks_bounds(&v->shown.marks, CULET_SELECTED, true, &box);
    if (has_selection) {
        frame_box(v, &box);
    } else {
        box = viewer_box(v);
        rig_rise_from_box(steer(v), &box);
        frame_all(v);
    }
    viewer_say(v, "camera frames %s", has_selection ? "the selection" : "all");
}

void look_along_axis(viewer *v, action_kind side)
{
    static const struct {
        const char *name;
        double heading, pitch;
    } views[][2] = {
        {{"the front", 0, 0}, {"the back", PI, 0}},
        {{"the right", -PI / 2, 0}, {"the left", PI / 2, 0}},
        {{"above", 0, -PI / 2}, {"below", 0, PI / 2}},
    };
    camera_rig *rig = steer(v), before = *rig;
    int row = (int)side - ACTION_FRONT;
    rig_turn_to(rig, views[row][0].heading, views[row][0].pitch);
    bool is_again = v->shown.has_axis_view && vec3_dot(vec3_from(before.camera.forward),
                                                       vec3_from(rig->camera.forward)) > 1 - 1e-9;
    rig_turn_to(rig, views[row][is_again].heading, views[row][is_again].pitch);
    frame_all(v);
    v->shown.has_axis_view = true;
    viewer_say(v, "camera looks from %s", views[row][is_again].name);
}

void toggle_orthographic(viewer *v)
{
    camera_rig *rig = steer(v);
    rig_set_orthographic(rig, rig->camera.ortho_height == 0);
    viewer_say(v, "camera %s", rig->camera.ortho_height > 0 ? "orthographic" : "perspective");
}

// A scene's planes suit only the places that its own camera takes.
static void fit_planes(camera_rig *rig, const scene_contents *box, double near_plane)
{
    culet_camera *camera = &rig->camera;
    if (camera->ortho_height > 0) { // it sees all, even what is behind it
        double middle = camera_from_world(camera, box_centre(box)).z;
        double reach = fmax(vec3_length(box_size(box)), camera->ortho_height);
        camera->near_plane = near_plane != 0 ? near_plane : middle - reach;
        camera->far_plane = fmax(middle, camera->near_plane) + reach;
    } else {
        camera->near_plane = near_plane > 0 ? near_plane : default_near_plane(box);
        camera->far_plane = 0;
    }
}

void place_cameras(viewer *v)
{
    shown_scene *shown = &v->shown;
    scene_contents box = viewer_box(v);
    camera_rig *rig = &shown->panes[PANE_MAIN].rig, *outside = &shown->panes[PANE_OUTSIDE].rig;
    if (shown->is_steered) {
        fit_planes(rig, &box, shown->near_plane);
    } else if (!shown->is_frozen) {
        *rig = rig_facing_box(&shown->own_view.camera, shown->up, &box);
        shown->has_axis_view = false;
    }
    if (v->settings.shows_outside || v->settings.paint == CULET_PAINT_HZB)
        rig->camera.panorama = false; // which has no one frustum or HZB to show
    if (!shown->is_frozen)
        *outside = rig_observing(rig);
    fit_planes(outside, &box, 0);
}
