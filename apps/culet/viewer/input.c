// Passes each event to what it is meant for: the tree, a control or the camera. Only Escape and the
// keys that edit text go by their names, since many put Escape on Caps Lock.
#include "viewer.h"

#include <math.h>

static const float longest_click = 4;    // a longer way with the button down is a drag
static const double turn_a_unit = 0.005; // radians for each unit that the mouse moves
static const double zoom_a_notch = 0.85; // of the distance to the pivot
static const double flying_speed = 0.4;  // distances to the pivot a second
static const double shift_factor = 5;
static const double rows_a_notch = 3;

static bool has_camera(const viewer *v)
{
    return v->shown.next.frame > 0;
}

static void press_key(viewer *v, const SDL_KeyboardEvent *key)
{
    if (tree_take_key(v, key))
        return;
    if (key->key == SDLK_ESCAPE && !key->repeat && v->settings.shows_help)
        viewer_act(v, ACTION_HELP, 0);
    else if (key->key == SDLK_ESCAPE)
        v->is_leaving |= !key->repeat;
    else if ((key->key == SDLK_UP || key->key == SDLK_DOWN) && v->settings.paint == CULET_PAINT_HZB)
        step_hzb_mip(v, key->key == SDLK_UP ? 1 : -1);
    else
        viewer_act(v, action_of_key(key), 0);
}

static void point_at(viewer *v, float x, float y)
{
    viewer_pointer *pointer = &v->pointer;
    pointer->at[0] = x * v->size.density;
    pointer->at[1] = y * v->size.density;
    ui_target before = pointer->hovered;
    pointer->hovered = ui_target_at(&v->targets, pointer->at);
    if (pointer->hovered.action == before.action && pointer->hovered.argument == before.argument)
        return;
    pointer->has_new_target = controls[pointer->hovered.action].key != 0;
    v->panels_are_stale = true;
}

static void drag_control(viewer *v)
{
    const ui_target *held = &v->pointer.held;
    const float *at = v->pointer.at;
    if (held->action == ACTION_SLIDE) {
        scene_contents box = viewer_box(v);
        section_slide(&v->shown.section, &box, (at[0] - held->rect.x) / held->rect.width);
    } else if (held->action == ACTION_WIDEN) {
        v->settings.tree_width = fmaxf(at[0], 1);
        v->panels_are_stale = true;
    } else if (held->action == ACTION_SCROLL) {
        ui_list *list = &v->shown.lists[held->argument];
        double share = (at[1] - held->rect.y) / held->rect.height;
        list->first = share * list->count - list->fitted / 2.0;
        v->panels_are_stale = true;
    }
}

static void drag_camera(viewer *v, const SDL_MouseMotionEvent *motion)
{
    v->pointer.drag_length += hypotf(motion->xrel, motion->yrel);
    if (v->pointer.drag_length <= longest_click)
        return;
    camera_rig *rig = steer(v);
    double units = fmax(v->size.scale / v->size.density, 1); // where a unit is a small pixel
    double right = motion->xrel, up = -motion->yrel, turn = turn_a_unit / units;
    if (motion->state & SDL_BUTTON_LMASK && !(SDL_GetModState() & SDL_KMOD_SHIFT)) {
        rig_orbit(rig, right * turn, up * turn);
    } else if (motion->state & SDL_BUTTON_RMASK && rig->camera.ortho_height == 0) {
        rig_look(rig, right * turn, up * turn);
    } else { // the pivot stays under the pointer
        double unit = 2 * camera_half_height(&rig->camera, rig->distance) *
                      (double)v->size.density / fmax(v->layout.scene.height, 1);
        rig_move(rig, (vec3){-right * unit, -up * unit, 0});
    }
}

static void move_pointer(viewer *v, const SDL_MouseMotionEvent *motion)
{
    point_at(v, motion->x, motion->y);
    if (motion->state != 0 && v->pointer.holds_scene)
        drag_camera(v, motion);
    else if (motion->state != 0)
        drag_control(v);
}

static bool is_double(const SDL_MouseButtonEvent *button)
{
    return button->clicks == 2 && !(SDL_GetModState() & SDL_KMOD_CTRL);
}

static void press_button(viewer *v, const SDL_MouseButtonEvent *button)
{
    viewer_pointer *pointer = &v->pointer;
    point_at(v, button->x, button->y);
    pointer->drag_length = 0;
    pointer->holds_scene = has_camera(v) && ui_contains(v->layout.scene, pointer->at);
    ui_target held = pointer->held =
        button->button == SDL_BUTTON_LEFT ? pointer->hovered : (ui_target){0};
    if (v->shown.is_typing && held.action != ACTION_SCROLL)
        search_end(v);
    if (held.action == ACTION_SLIDE || held.action == ACTION_SCROLL)
        drag_control(v);
    else if (held.action == ACTION_SELECT && held.argument == v->shown.node && is_double(button))
        viewer_act(v, ACTION_FRAME, 0);
    else if (held.action != ACTION_WIDEN)
        viewer_act(v, held.action, held.argument);
}

static void release_button(viewer *v, const SDL_MouseButtonEvent *button)
{
    viewer_pointer *pointer = &v->pointer;
    if (pointer->held.action == ACTION_SLIDE)
        viewer_act(v, ACTION_SLIDE, 0);
    pointer->held = (ui_target){0};
    if (button->button != SDL_BUTTON_LEFT || !pointer->holds_scene || !has_camera(v) ||
        pointer->drag_length > longest_click)
        return;
    v->requests.pick = true;
    v->requests.click =
        (pending_pick){.adds = SDL_GetModState() & SDL_KMOD_CTRL, .frames = is_double(button)};
    SDL_memcpy(v->requests.pick_at, pointer->at, sizeof pointer->at);
}

// Towards the pointer, if that is over the camera's own pane.
static void zoom(viewer *v, double notches)
{
    culet_rect pane = pane_viewport(v, steered_pane(v));
    double half = fmax(pane.height, 1) / 2, x = (double)v->pointer.at[0] - pane.x;
    double right = (x - pane.width / 2.0) / half,
           up = 1 - ((double)v->pointer.at[1] - pane.y) / half;
    bool is_over = x >= 0 && x < pane.width;
    rig_zoom(steer(v), pow(zoom_a_notch, notches), is_over ? right : 0, is_over ? up : 0);
}

static void turn_wheel(viewer *v, const SDL_MouseWheelEvent *wheel)
{
    point_at(v, wheel->mouse_x, wheel->mouse_y);
    if (has_camera(v) && ui_contains(v->layout.scene, v->pointer.at))
        zoom(v, wheel->y);
    for (ui_list *list = v->shown.lists; list < v->shown.lists + LIST_COUNT; list++) {
        if (ui_contains(list->rect, v->pointer.at)) {
            list->first -= rows_a_notch * wheel->y;
            v->panels_are_stale = true;
        }
    }
}

static void fly(viewer *v)
{
    const bool *held = SDL_GetKeyboardState(NULL);
    int right = held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A];
    int up = held[SDL_SCANCODE_E] - held[SDL_SCANCODE_Q];
    int forward = held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S];
    if ((!right && !up && !forward) || v->shown.is_typing || SDL_GetModState() & SDL_KMOD_CTRL)
        return;
    camera_rig *rig = steer(v);
    double speed = SDL_GetModState() & SDL_KMOD_SHIFT ? flying_speed * shift_factor : flying_speed;
    double share = speed * v->frame_seconds, step = share * rig->distance;
    bool zooms = rig->camera.ortho_height > 0; // where going forward would show nothing
    rig_move(rig, (vec3){right * step, up * step, zooms ? 0 : forward * step});
    if (zooms && forward)
        rig_zoom(rig, exp(-forward * share), 0, 0);
    viewer_redraw(v);
}

static void take_event(viewer *v, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_EVENT_QUIT:
        v->is_leaving = true;
        break;
    case SDL_EVENT_DROP_FILE:
        viewer_open(v, event->drop.data);
        break;
    case SDL_EVENT_KEY_DOWN:
        press_key(v, &event->key);
        break;
    case SDL_EVENT_TEXT_INPUT:
        search_type(v, event->text.text);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        press_button(v, &event->button);
        break;
    case SDL_EVENT_MOUSE_BUTTON_UP:
        release_button(v, &event->button);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        move_pointer(v, &event->motion);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        turn_wheel(v, &event->wheel);
        break;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        point_at(v, -1, -1);
        break;
    case SDL_EVENT_WINDOW_EXPOSED:
        v->window.has_missed_picture = true;
        break;
    case SDL_EVENT_USER:
        file_dialog_take(v, &event->user);
        break;
    default:
        break;
    }
}

void viewer_take_input(viewer *v)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        take_event(v, &event);
    if (has_camera(v))
        fly(v);
}
