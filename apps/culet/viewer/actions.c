// What each key and button does.
#include "viewer.h"

#include <math.h>

enum { COARSEST_LOD = 16, SECTION_STEPS = 100 };

static void toggle(viewer *v, bool *flag, const char *if_set, const char *if_clear)
{
    *flag = !*flag;
    viewer_say(v, "%s", *flag ? if_set : if_clear);
}

// ---- The section --------------------------------------------------------------------------------

static void set_section(viewer *v, section_plane section)
{
    culet_draw_options draw = v->shown.own_view.draw;
    if (!section_apply(&section, &draw)) {
        viewer_say(v, "no section: all %d clip planes are in use", CULET_MAX_CLIP_PLANES);
        return;
    }
    v->shown.section = section;
    if (section.is_on)
        viewer_say(v, "section keeps %c %c %.5g", "xyz"[section.axis],
                   section.keeps_above ? '>' : '<', section.position + 0.0);
    else
        viewer_say(v, "section off");
}

// The axis that the camera looks most nearly along, or for a view from well above, the upright one.
static int facing_axis(const culet_camera *camera)
{
    const double *forward = camera->forward;
    if (2 * fabs(forward[1]) > fmax(fabs(forward[0]), fabs(forward[2])))
        return 1;
    return fabs(forward[0]) > fabs(forward[2]) ? 0 : 2;
}

static void act_on_section(viewer *v, action_kind action, uint32_t argument)
{
    const culet_camera *camera = &v->shown.panes[PANE_MAIN].rig.camera;
    scene_contents box = viewer_box(v);
    section_plane section = v->shown.section;
    double step = action == ACTION_RAISE ? 1.0 / SECTION_STEPS : -1.0 / SECTION_STEPS;
    if (!section.is_on)
        section = section_facing(facing_axis(camera), &box, camera);
    else if (action == ACTION_SECTION)
        section.is_on = false;
    else if (action == ACTION_NEXT_AXIS)
        section = section_facing((section.axis + 1) % 3, &box, camera);
    else if (action == ACTION_AXIS)
        section = section_facing((int)argument, &box, camera);
    else if (action == ACTION_FLIP)
        section.keeps_above = !section.keeps_above;
    else if (action != ACTION_SLIDE) // which has moved it already
        section_slide(&section, &box, section_share(&section, &box) + step);
    set_section(v, section);
}

// ---- Culling ------------------------------------------------------------------------------------

static void next_lod(viewer *v)
{
    viewer_settings *settings = &v->settings;
    float pixels = settings->asked.lod_pixels;
    settings->asked.lod_pixels = settings->refines        ? 1
                                 : pixels >= COARSEST_LOD ? 0
                                                          : fmaxf(1, pixels * 4);
    settings->refines = !settings->refines && pixels == 0;
    if (settings->refines)
        viewer_say(v, "lod refines at rest");
    else
        viewer_say(v, "lod %g", (double)settings->asked.lod_pixels);
}

static void set_paint(viewer *v, culet_paint paint)
{
    v->settings.paint = paint;
    if (paint == CULET_PAINT_HZB)
        viewer_say(v, "paint hzb:%u", v->settings.hzb_mip);
    else
        viewer_say(v, "paint %s", paint_name(paint));
}

void step_hzb_mip(viewer *v, int step)
{
    int coarsest = SDL_MostSignificantBitIndex32(v->size.width | v->size.height | 1);
    int64_t mip = (int64_t)v->settings.hzb_mip + step;
    v->settings.hzb_mip = (uint32_t)SDL_clamp(mip, 0, coarsest);
    set_paint(v, CULET_PAINT_HZB);
    viewer_redraw(v);
}

static void act_on_culling(viewer *v, action_kind action)
{
    viewer_settings *settings = &v->settings;
    switch (action) {
    case ACTION_CULLING:
        settings->shows_culling = action_state(v, action) != UI_ON;
        settings->shows_help = settings->hides_bars = false;
        v->requests.explanation = settings->shows_culling;
        viewer_say(v, "counters %s", settings->shows_culling ? "on" : "off");
        break;
    case ACTION_MODE:
        settings->asked.mode = (culet_mode)((settings->asked.mode + 1) % MODE_COUNT);
        viewer_say(v, "mode %s", mode_name(settings->asked.mode));
        break;
    case ACTION_LOD:
        next_lod(v);
        break;
    case ACTION_PAINT:
        set_paint(v, (culet_paint)((settings->paint + 1) % PAINT_COUNT));
        break;
    case ACTION_OUTSIDE:
        toggle(v, &settings->shows_outside, "outside on", "outside off");
        v->shown.is_frozen &= settings->shows_outside;
        break;
    case ACTION_FREEZE:
        toggle(v, &v->shown.is_frozen, "camera frozen", "camera free");
        settings->shows_outside |= v->shown.is_frozen;
        break;
    case ACTION_HIDE_CULLED:
        toggle(v, &settings->hides_culled, "culled objects hidden", "culled objects shown");
        settings->shows_outside = true;
        break;
    default:
        break;
    }
}

// ---- All ----------------------------------------------------------------------------------------

// These may change the picture.
static void act_on_scene(viewer *v, action_kind action, uint32_t argument)
{
    switch (action) {
    case ACTION_FRAME:
        frame_selection(v);
        break;
    case ACTION_HIDE:
        hide_selection(v);
        break;
    case ACTION_ISOLATE:
        isolate_selection(v);
        break;
    case ACTION_SHOW_ALL:
        show_all(v);
        break;
    case ACTION_SHOW:
        toggle_node_hidden(v, argument);
        break;
    case ACTION_SELECT:
        select_node(v, argument, 0, SDL_GetModState() & SDL_KMOD_CTRL);
        break;
    case ACTION_FRONT:
    case ACTION_SIDE:
    case ACTION_TOP:
        look_along_axis(v, action);
        break;
    case ACTION_ORTHO:
        toggle_orthographic(v);
        break;
    case ACTION_RESET:
        v->shown.is_steered = v->shown.is_frozen = false;
        viewer_say(v, "camera follows the scene");
        break;
    case ACTION_EDGES:
        toggle(v, &v->settings.asked.look.edges, "edges on", "edges off");
        break;
    case ACTION_SECTION:
    case ACTION_NEXT_AXIS:
    case ACTION_AXIS:
    case ACTION_FLIP:
    case ACTION_LOWER:
    case ACTION_RAISE:
    case ACTION_SLIDE:
        act_on_section(v, action, argument);
        break;
    case ACTION_PAUSE:
        toggle(v, &v->settings.is_paused, "paused", "playing");
        break;
    case ACTION_CAPTURE:
        v->requests.capture = true;
        break;
    default:
        act_on_culling(v, action);
        break;
    }
    viewer_redraw(v);
}

static void toggle_tree(viewer *v)
{
    viewer_settings *settings = &v->settings;
    search_end(v);
    settings->shows_tree = action_state(v, ACTION_TREE) != UI_ON;
    if (settings->shows_tree)
        panels_make_room_for_tree(v);
    viewer_say(v, "tree %s", settings->shows_tree ? "on" : "off");
}

void viewer_act(viewer *v, action_kind action, uint32_t argument)
{
    viewer_settings *settings = &v->settings;
    bool has_scene = v->shown.next.frame > 0;
    v->panels_are_stale |= action != ACTION_NONE;
    if (action == ACTION_OPEN) {
        file_dialog_show(v);
    } else if (action == ACTION_HELP) {
        toggle(v, &settings->shows_help, "help on", "help off");
        settings->hides_bars &= !settings->shows_help;
    } else if (action == ACTION_BARS) {
        search_end(v);
        toggle(v, &settings->hides_bars, "bars off", "bars on");
    } else if (action == ACTION_VSYNC) {
        toggle(v, &settings->no_vsync, "vsync off", "vsync on");
    } else if (action == ACTION_SCREENSHOT) {
        v->requests.screenshot = true;
    } else if (action == ACTION_NONE || !has_scene) {
        return;
    } else if (action == ACTION_TREE) {
        toggle_tree(v);
    } else if (action == ACTION_SEARCH) {
        search_start(v);
    } else if (action == ACTION_FOLD) {
        tree_set_open(&v->shown.tree, argument, !(v->shown.tree.flags[argument] & NODE_OPEN));
    } else {
        act_on_scene(v, action, argument);
    }
}

static bool is_on(const viewer *v, action_kind action)
{
    const viewer_settings *settings = &v->settings;
    switch (action) {
    case ACTION_TREE:
        return settings->shows_tree && panels_have_room_for_tree(v);
    case ACTION_ORTHO:
        return v->shown.panes[steered_pane(v)].rig.camera.ortho_height > 0;
    case ACTION_EDGES:
        return settings->asked.look.edges;
    case ACTION_SECTION:
        return v->shown.section.is_on;
    case ACTION_PAUSE:
        return settings->is_paused;
    case ACTION_CULLING:
        return settings->shows_culling && !settings->shows_help && !settings->hides_bars;
    case ACTION_OUTSIDE:
        return settings->shows_outside;
    case ACTION_FREEZE:
        return v->shown.is_frozen;
    case ACTION_HIDE_CULLED:
        return settings->hides_culled;
    case ACTION_HELP:
        return settings->shows_help;
    default:
        return false;
    }
}

ui_state action_state(const viewer *v, action_kind action)
{
    const shown_scene *shown = &v->shown;
    bool is_useless =
        (!shown->scene && action != ACTION_OPEN && action != ACTION_HELP) ||
        ((action == ACTION_HIDE || action == ACTION_ISOLATE) && shown->selected_count == 0) ||
        (action == ACTION_SHOW_ALL && shown->hidden_count == 0) ||
        (action == ACTION_PAUSE && shown->is_still);
    return is_useless ? UI_DISABLED : is_on(v, action) ? UI_ON : UI_PLAIN;
}
