// Draws boxes, lines and text on a canvas, in the pixels of its pane.
#ifndef CULET_VIEWER_PEN_H
#define CULET_VIEWER_PEN_H

#include <culet/culet_text.h>

typedef struct pen_color {
    float rgba[4]; // linear
} pen_color;

// After a failure it draws no more, so one look at `result` at the end is enough.
typedef struct canvas_pen {
    culet_renderer *renderer;
    culet_canvas canvas;
    culet_font *font;
    float size[2];      // of the pane
    float letter, line; // the width of one, and the height of the other
    culet_result result;
    culet_error *error;
} canvas_pen;

static const pen_color pen_white = {{0.9f, 0.9f, 0.9f, 1}}, pen_shade = {{0, 0, 0.004f, 0.92f}};

pen_color pen_srgb(const float srgb[3]);

// Clears the canvas and measures the font.
void pen_begin(canvas_pen *pen);

void pen_box(canvas_pen *pen, float x, float y, float width, float height, pen_color color);
void pen_line(canvas_pen *pen, const float from[2], const float to[2], pen_color color);
void pen_text(canvas_pen *pen, float x, float y, const char *text);

// A row of a legend: a patch of colour, and text.
void pen_legend(canvas_pen *pen, float x, float y, pen_color color, const char *text);

// Text on a dark card, placed by shares of the pane: (0, 0) is its top left.
void pen_card(canvas_pen *pen, float across, float down, const char *text);

#endif
