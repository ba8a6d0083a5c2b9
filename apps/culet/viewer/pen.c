#include "pen.h"

#include "failure.h"
#include "shapes.h"

#include <math.h>
#include <string.h>

pen_color pen_srgb(const float srgb[3])
{
    pen_color color = {.rgba[3] = 1};
    for (int i = 0; i < 3; i++)
        color.rgba[i] = shape_linear_channel(srgb[i]);
    return color;
}

static culet_text_metrics measure(canvas_pen *pen, const char *text)
{
    culet_text_metrics metrics = {0};
    if (pen->result == CULET_OK)
        pen->result = culet_text_measure(pen->font, text, &metrics, pen->error);
    return metrics;
}

void pen_begin(canvas_pen *pen)
{
    pen->result =
        renderer_result(culet_canvas_clear(pen->renderer, pen->canvas), pen->renderer, pen->error);
    culet_text_metrics ten = measure(pen, "0123456789");
    pen->letter = ten.size[0] / 10;
    pen->line = ten.line_height;
}

static void add_sprite(canvas_pen *pen, const float at[2], const float size[2], float rotation,
                       pen_color color)
{
    culet_sprite_desc sprite = culet_sprite_defaults();
    memcpy(sprite.position, at, sizeof sprite.position);
    memcpy(sprite.size, size, sizeof sprite.size);
    memcpy(sprite.color, color.rgba, sizeof sprite.color);
    sprite.rotation = rotation;
    if (pen->result == CULET_OK &&
        CULET_IS_NULL(culet_sprite_create(pen->renderer, pen->canvas, &sprite)))
        pen->result = fail_in_renderer(pen->error, pen->renderer);
}

void pen_box(canvas_pen *pen, float x, float y, float width, float height, pen_color color)
{
    add_sprite(pen, (float[]){x, y}, (float[]){width, height}, 0, color);
}

void pen_line(canvas_pen *pen, const float from[2], const float to[2], pen_color color)
{
    float x = to[0] - from[0], y = to[1] - from[1], length = hypotf(x, y);
    if (isfinite(length))
        add_sprite(pen, from, (float[]){length, pen->letter / 4}, atan2f(y, x), color);
}

void pen_text(canvas_pen *pen, float x, float y, const char *text)
{
    culet_text_desc desc = culet_text_defaults(text);
    desc.position[0] = roundf(x);
    desc.position[1] = roundf(y);
    memcpy(desc.color, pen_white.rgba, sizeof desc.color);
    if (pen->result == CULET_OK)
        pen->result = culet_text_add(pen->font, pen->canvas, &desc, NULL, pen->error);
}

void pen_legend(canvas_pen *pen, float x, float y, pen_color color, const char *text)
{
    pen_box(pen, x, y + (pen->line - pen->letter) / 2, pen->letter, pen->letter, color);
    pen_text(pen, x + 2 * pen->letter, y, text);
}

void pen_card(canvas_pen *pen, float across, float down, const char *text)
{
    culet_text_metrics metrics = measure(pen, text);
    float margin = pen->letter;
    float width = metrics.size[0] + 2 * margin, height = metrics.size[1] + margin;
    float x = margin + across * fmaxf(pen->size[0] - width - 2 * margin, 0);
    float y = margin + down * fmaxf(pen->size[1] - height - 2 * margin, 0);
    pen_box(pen, x, y, width, height, pen_shade);
    pen_text(pen, x + margin, y + margin / 2, text);
}
