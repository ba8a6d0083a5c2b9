// The state of `culet view`, and what its files offer each other.
#ifndef CULET_VIEWER_H
#define CULET_VIEWER_H

#include "camera_rig.h"
#include "loader.h"
#include "refinement.h"
#include "run.h"
#include "section.h"
#include "time_graph.h"

#include <culet/culet_pick.h>

// The window shows these views, first to last. The panels' fills it, and is drawn apart from the
// scene. The main view is the one whose culling is on show, and the outside one looks at it.
typedef enum pane_kind { PANE_PANELS, PANE_MAIN, PANE_OUTSIDE, PANE_COUNT } pane_kind;

typedef enum list_kind {
    LIST_TREE,
    LIST_PROPERTIES,
    LIST_CULLING,
    LIST_HELP,
    LIST_COUNT
} list_kind;

typedef struct viewer_pane {
    culet_view view;
    culet_canvas canvas;
    culet_view_desc desc; // of its latest frame
    camera_rig rig;
} viewer_pane;

// A click whose answer the GPU has yet to give.
typedef struct pending_pick {
    culet_readback readback; // null if there is none
    bool adds, frames;
} pending_pick;

// All that starts afresh with each scene. It lives in the window's renderer.
typedef struct shown_scene {
    char *name;
    loaded_scene *scene; // NULL until the first is loaded
    scene_moment next;
    double loop_seconds;      // after which a file's animation starts again; else 0
    culet_view_desc own_view; // the scene's own main view
    bool is_still;            // the scene has no animation
    double near_plane;        // the user's, or 0
    vec3 up;                  // the user's, or 0
    bool is_steered;          // else the scene moves the main camera
    bool is_frozen;           // the main camera stays, and the controls move the outside one
    bool has_axis_view;       // one was asked for since the scene last had the camera
    viewer_pane panes[PANE_COUNT];
    refinement refinement;
    frame_detail detail; // of the latest frame
    culet_font *font;
    uint32_t font_pixels;
    frame_history history;

    object_marks marks;
    scene_tree tree;
    uint32_t node;           // the one that was last selected, or NO_NODE
    uint32_t object;         // of that node, if only one of them is meant; else 0
    uint32_t selected_count; // of objects
    uint32_t hidden_count;
    bool has_glass, has_selected_glass;
    text_page properties, fate; // of the node, and of the object
    pending_pick pick;
    section_plane section;
    char query[256];
    bool is_typing;    // keys go to the search
    bool needs_query;  // the tree has yet to be searched for it
    bool needs_reveal; // the tree has yet to scroll to the node
    ui_list lists[LIST_COUNT];
} shown_scene;

typedef struct viewer_settings {
    culet_view_desc asked; // the mode, look and draw options, less the section
    bool refines;          // else `asked.lod_pixels` holds, moving or not
    culet_paint paint;
    uint32_t hzb_mip;
    bool is_paused, no_vsync, shows_outside, hides_culled;
    float tree_width; // pixels; 0 leaves it to the layout
    bool hides_bars, shows_tree, shows_culling, shows_help;
} viewer_settings;

// What the user has asked of the next frame.
typedef struct viewer_requests {
    bool screenshot, capture, explanation;
    float coarser_pixels; // the screenshot's level of detail, if that asked for does not fit; or 0
    bool pick;
    float pick_at[2];   // pixels
    pending_pick click; // without its readback
} viewer_requests;

typedef struct viewer_pointer {
    float at[2];         // pixels
    ui_target hovered;   // the control under it
    bool has_new_target; // it has reached that control since the latest message
    ui_target held;      // the one that a button went down on
    bool holds_scene;    // or else it went down on the picture
    float drag_length;   // since then
} viewer_pointer;

// Where the panels leave room for the scene, and where each of them is. Those not shown are empty.
typedef struct viewer_layout {
    ui_rect scene, tools, section, status, tree, side;
    bool has_room;  // for any of them
    bool is_narrow; // it has room for one panel only
} viewer_layout;

typedef struct viewer {
    command_run *run;
    culet_error *error;
    window_desc window_desc;
    app_window window;
    window_size size;
    scene_loader loader;
    bool must_load; // the scene being loaded is the command's, so a failure ends the viewer
    shown_scene shown;
    viewer_settings settings;
    viewer_requests requests;
    viewer_pointer pointer;
    viewer_layout layout;
    ui_targets targets;
    bool is_leaving;
    double frame_seconds;
    char message[1200];
    uint64_t message_ends_ms; // 0 once it has ended
    bool shows_card;          // the message is on the picture, rather than in the status bar

    // Nothing is drawn unless it is out of date.
    bool panels_are_stale;
    uint32_t frames_owed; // of the scene
} viewer;

// The end of the panes that are on show.
static inline pane_kind viewer_pane_end(const viewer *v)
{
    bool has_two = v->settings.shows_outside && v->shown.scene && v->layout.scene.width >= 2;
    return has_two ? PANE_COUNT : PANE_OUTSIDE;
}

static inline scene_contents viewer_box(const viewer *v)
{
    return scene_get_info(v->shown.scene).contents;
}

static inline bool viewer_streams(const viewer *v)
{
    return v->shown.scene && scene_get_info(v->shown.scene).pages > 0;
}

// view.c: prints a line, and shows it in the window for a while.
PRINTF_LIKE(2) void viewer_say(viewer *v, const char *format, ...);

// view.c: starts loading a file in the place of the scene.
void viewer_open(viewer *v, const char *path);

// file_dialog.c: asks for a file. The answer comes as an event, which the second takes.
void file_dialog_show(viewer *v);
void file_dialog_take(viewer *v, const SDL_UserEvent *event);

// input.c: acts on events and held keys.
void viewer_take_input(viewer *v);

// actions.c
void viewer_act(viewer *v, action_kind action, uint32_t argument);
ui_state action_state(const viewer *v, action_kind action);
void step_hzb_mip(viewer *v, int step);

// steering.c: the rig that the controls move. From now on the scene leaves it alone.
camera_rig *steer(viewer *v);

// steering.c: the pane of that rig.
pane_kind steered_pane(const viewer *v);
void frame_selection(viewer *v);
void look_along_axis(viewer *v, action_kind side);
void toggle_orthographic(viewer *v);
void place_cameras(viewer *v);

// selection.c: `object` is one of the node's, or 0 for all of its and its descendants'. NO_NODE
// selects nothing. With `adds`, the rest stays selected, and what was already is no longer.
void select_node(viewer *v, uint32_t node, uint32_t object, bool adds);
void select_search(viewer *v);
void hide_selection(viewer *v);
void isolate_selection(viewer *v);
void show_all(viewer *v);
void toggle_node_hidden(viewer *v, uint32_t node);

// selection.c: starts from what the command has hidden and selected.
void selection_start(viewer *v);

// tree_keys.c
void search_start(viewer *v);
void search_end(viewer *v);
void search_type(viewer *v, const char *text);
void search_update(viewer *v);

// tree_keys.c: returns whether the key was the search's or the tree's.
bool tree_take_key(viewer *v, const SDL_KeyboardEvent *key);

// playback.c
bool is_playing(const viewer *v);
culet_result advance_scene(viewer *v);

// frame.c
culet_result viewer_create_panes(viewer *v);
void shown_scene_destroy(shown_scene *shown);
culet_rect pane_viewport(const viewer *v, pane_kind kind);
culet_diagnostics pane_diagnostics(const viewer *v, pane_kind kind);

// frame.c: has the scene drawn again, though no camera has moved.
void viewer_redraw(viewer *v);

// frame.c: as culet_render(), but a page that cannot be read only gets a message.
culet_result viewer_render(viewer *v, const culet_view *views, size_t count);

// frame.c: draws and presents what is out of date, and tells whether more may follow at once.
culet_result viewer_draw_frame(viewer *v, bool *is_busy);

// panels.c: the first sets `v->layout`.
void panels_lay_out(viewer *v, const ui_context *ui);
void panels_draw(viewer *v, ui_context *ui);

// panels.c: a page that scrolls.
void draw_page_list(viewer *v, ui_context *ui, list_kind kind, ui_rect rect, uint32_t indent,
                    const char *text);

// panels.c: in a narrow window, the culling panel or the help takes the place of the tree.
bool panels_have_room_for_tree(const viewer *v);
void panels_make_room_for_tree(viewer *v);

// bars.c: lays out buttons in rows, and returns their height. It draws them unless `ui` is NULL.
float draw_buttons(const viewer *v, const ui_context *sizes, ui_context *ui, ui_rect rect,
                   const action_kind *actions);

// bars.c
float toolbar_height(const viewer *v, const ui_context *ui, float width);
float bar_height(const ui_context *ui);
void draw_bars(const viewer *v, ui_context *ui);

// tree_panel.c, culling_panel.c
void draw_tree_panel(viewer *v, ui_context *ui, ui_rect rect);
void draw_culling_panel(viewer *v, ui_context *ui, ui_rect rect);

// overlay.c: what lies over a pane of the scene.
void overlay_draw(const viewer *v, ui_context *ui, pane_kind kind);

// picking.c: asks what the latest frame shows at the click, and selects that once it is known.
culet_result pick_request(viewer *v);
culet_result pick_poll(viewer *v);

// picking.c: whether any of the selected objects is blended, or with `all`, any object.
bool finds_glass(const object_marks *marks, bool all);

// fate.c: draws the main view once more, watching the object, and tells what became of it.
culet_result explain_object(viewer *v, uint32_t object);

// saving.c: each saves the latest frame under a new name, and says so or why not.
void save_screenshot(viewer *v);
void save_capture(viewer *v);

#endif
