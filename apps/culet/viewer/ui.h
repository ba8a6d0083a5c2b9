// Draws boxes, text and controls on a canvas, in the pixels of its view, and notes where the
// controls are.
#ifndef CULET_VIEWER_UI_H
#define CULET_VIEWER_UI_H

#include "controls.h"

#include <culet/culet_text.h>

typedef struct ui_color {
    float rgba[4]; // linear
} ui_color;

static const ui_color ui_white = {{0.8f, 0.82f, 0.85f, 1}}, ui_grey = {{0.27f, 0.3f, 0.34f, 1}},
                      ui_ground = {{0.014f, 0.016f, 0.02f, 1}},
                      ui_well = {{0.006f, 0.007f, 0.009f, 1}},
                      ui_raised = {{0.036f, 0.041f, 0.052f, 1}},
                      ui_hovered = {{0.075f, 0.085f, 0.11f, 1}},
                      ui_chosen = {{0.03f, 0.13f, 0.4f, 1}}, ui_accent = {{1, 0.45f, 0.08f, 1}},
                      ui_shade = {{0.006f, 0.007f, 0.009f, 0.92f}};

typedef struct ui_rect {
    float x, y, width, height;
} ui_rect;

typedef struct ui_target {
    ui_rect rect;
    action_kind action;
    uint32_t argument;
} ui_target;

// Where the controls were drawn. A later one covers an earlier one.
typedef struct ui_targets {
    uint32_t count;
    ui_target items[2048];
} ui_targets;

// Rows that scroll.
typedef struct ui_list {
    double first;    // the row at the top
    ui_rect rect;    // where it was drawn; empty if it was not
    uint32_t count;  // of all rows
    uint32_t fitted; // of those that fit
} ui_list;

// After a failure it draws no more, so one look at `result` at the end is enough.
typedef struct ui_context {
    culet_renderer *renderer;
    culet_canvas canvas;
    culet_font *font;
    float size[2];      // of the view
    float letter, line; // the width of one, and the height of the other
    ui_rect clip;       // all that is drawn stays within it
    float pointer[2];
    ui_targets *targets; // NULL if there are no controls
    culet_result result;
    culet_error *error;
} ui_context;

ui_color ui_srgb(const float srgb[3]);

bool ui_contains(ui_rect rect, const float point[2]);
ui_rect ui_inset(ui_rect rect, float across, float down);

// Each takes a strip off one side of `rect`, and returns it.
ui_rect ui_cut_top(ui_rect *rect, float height);
ui_rect ui_cut_bottom(ui_rect *rect, float height);
ui_rect ui_cut_left(ui_rect *rect, float width);
ui_rect ui_cut_right(ui_rect *rect, float width);

// The control at a point, or one with ACTION_NONE.
ui_target ui_target_at(const ui_targets *targets, const float point[2]);

// Clears the canvas and the targets, and measures the font.
void ui_begin(ui_context *ui);

void ui_box(ui_context *ui, ui_rect rect, ui_color color);
void ui_line(ui_context *ui, const float from[2], const float to[2], ui_color color);

// One line, escaped and cut to fit, in the middle of the rectangle's height.
void ui_label(ui_context *ui, ui_rect rect, ui_color color, const char *text);

// A row of a table: a patch of colour unless that is NULL, a name, and a figure on the right.
void ui_figure(ui_context *ui, ui_rect row, const ui_color *patch, const char *name,
               const char *figure);

// Makes the rectangle a control, and tells whether the pointer is over it.
bool ui_add_target(ui_context *ui, ui_rect rect, action_kind action, uint32_t argument);

typedef enum ui_state { UI_PLAIN, UI_ON, UI_DISABLED } ui_state;

float ui_button_width(const ui_context *ui, const char *label);
void ui_button(ui_context *ui, ui_target target, const char *label, ui_state state);

// Draws a list's scroll bar, clips to the list, and returns the place of row `(uint32_t)first`.
// `id` is the argument of its ACTION_SCROLL.
ui_rect ui_list_begin(ui_context *ui, ui_list *list, uint32_t id, ui_rect rect, uint32_t count,
                      float row_height);
void ui_list_end(ui_context *ui);

// A page's text, broken into rows of `ui->line` that fit the width. Values start `indent` letters
// in. Both return how many rows there are.
uint32_t ui_measure_page(const ui_context *ui, float width, uint32_t indent, const char *text);
uint32_t ui_page(ui_context *ui, ui_rect first_row, uint32_t indent, const char *text);

// A page on a dark card, in the middle of the width and at a share of the height.
void ui_card(ui_context *ui, float down, const char *text);

// The room that ui_list_begin() leaves for rows.
float ui_list_width(const ui_context *ui, ui_rect rect);

#endif
