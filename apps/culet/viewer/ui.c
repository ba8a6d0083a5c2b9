#include "ui.h"

#include "failure.h"
#include "shapes.h"

#include <math.h>
#include <string.h>

enum { ROW_LETTERS = 512 };

// ---- Rectangles ---------------------------------------------------------------------------------

bool ui_contains(ui_rect rect, const float point[2])
{
    return point[0] >= rect.x && point[0] < rect.x + rect.width && point[1] >= rect.y &&
           point[1] < rect.y + rect.height;
}

ui_rect ui_inset(ui_rect rect, float across, float down)
{
    across = roundf(across);
    down = roundf(down);
    return (ui_rect){rect.x + across, rect.y + down, fmaxf(rect.width - 2 * across, 0),
                     fmaxf(rect.height - 2 * down, 0)};
}

// Shortens a length by whole pixels, and returns by how many.
static float shorten(float *length, float by)
{
    by = fminf(roundf(by), *length);
    *length -= by;
    return by;
}

ui_rect ui_cut_top(ui_rect *rect, float height)
{
    ui_rect strip = {rect->x, rect->y, rect->width, shorten(&rect->height, height)};
    rect->y += strip.height;
    return strip;
}

ui_rect ui_cut_bottom(ui_rect *rect, float height)
{
    height = shorten(&rect->height, height);
    return (ui_rect){rect->x, rect->y + rect->height, rect->width, height};
}

ui_rect ui_cut_left(ui_rect *rect, float width)
{
    ui_rect strip = {rect->x, rect->y, shorten(&rect->width, width), rect->height};
    rect->x += strip.width;
    return strip;
}

ui_rect ui_cut_right(ui_rect *rect, float width)
{
    width = shorten(&rect->width, width);
    return (ui_rect){rect->x + rect->width, rect->y, width, rect->height};
}

// ---- Drawing ------------------------------------------------------------------------------------

ui_color ui_srgb(const float srgb[3])
{
    ui_color color = {.rgba[3] = 1};
    for (int i = 0; i < 3; i++)
        color.rgba[i] = shape_linear_channel(srgb[i]);
    return color;
}

void ui_begin(ui_context *ui)
{
    ui->result =
        renderer_result(culet_canvas_clear(ui->renderer, ui->canvas), ui->renderer, ui->error);
    culet_text_metrics ten = {.size = {1}, .line_height = 1};
    if (ui->result == CULET_OK)
        ui->result = culet_text_measure(ui->font, "0123456789", &ten, ui->error);
    ui->letter = ten.size[0] / 10;
    ui->line = ten.line_height;
    ui_list_end(ui);
    if (ui->targets)
        ui->targets->count = 0;
}

static void store_clip(const ui_context *ui, bool *clips, float clip[4])
{
    *clips = true;
    clip[0] = ui->clip.x;
    clip[1] = ui->clip.y;
    clip[2] = ui->clip.x + ui->clip.width;
    clip[3] = ui->clip.y + ui->clip.height;
}

static void add_sprite(ui_context *ui, ui_rect rect, float rotation, ui_color color)
{
    culet_sprite_desc sprite = culet_sprite_defaults();
    sprite.position[0] = rect.x;
    sprite.position[1] = rect.y;
    sprite.size[0] = rect.width;
    sprite.size[1] = rect.height;
    sprite.rotation = rotation;
    memcpy(sprite.color, color.rgba, sizeof sprite.color);
    store_clip(ui, &sprite.clips, sprite.clip);
    if (ui->result == CULET_OK &&
        CULET_IS_NULL(culet_sprite_create(ui->renderer, ui->canvas, &sprite)))
        ui->result = fail_in_renderer(ui->error, ui->renderer);
}

void ui_box(ui_context *ui, ui_rect rect, ui_color color)
{
    add_sprite(ui, rect, 0, color);
}

void ui_line(ui_context *ui, const float from[2], const float to[2], ui_color color)
{
    float x = to[0] - from[0], y = to[1] - from[1], length = hypotf(x, y);
    if (isfinite(length))
        add_sprite(ui, (ui_rect){from[0], from[1], length, ui->letter / 4}, atan2f(y, x), color);
}

static uint32_t letters_in(const ui_context *ui, float width)
{
    return (uint32_t)SDL_clamp((width + 0.5f) / ui->letter, 0, ROW_LETTERS);
}

void ui_label(ui_context *ui, ui_rect rect, ui_color color, const char *text)
{
    if (rect.y > ui->clip.y + ui->clip.height || rect.y + rect.height < ui->clip.y)
        return;
    char escaped[4 * ROW_LETTERS + 1];
    escape_text(escaped, sizeof escaped, text, letters_in(ui, rect.width));
    culet_text_desc desc = culet_text_defaults(escaped);
    desc.position[0] = roundf(rect.x);
    desc.position[1] = floorf(rect.y + (rect.height - ui->line) / 2);
    memcpy(desc.color, color.rgba, sizeof desc.color);
    store_clip(ui, &desc.clips, desc.clip);
    if (ui->result == CULET_OK)
        ui->result = culet_text_add(ui->font, ui->canvas, &desc, NULL, ui->error);
}

void ui_figure(ui_context *ui, ui_rect row, const ui_color *patch, const char *name,
               const char *figure)
{
    if (patch) {
        ui_rect place = ui_cut_left(&row, 2 * ui->letter);
        place.width = roundf(ui->letter);
        ui_box(ui, ui_inset(place, 0, (row.height - ui->letter) / 2), *patch);
    }
    ui_label(ui, ui_cut_right(&row, (float)SDL_utf8strlen(figure) * ui->letter), ui_white, figure);
    ui_label(ui, row, ui_grey, name);
}

// ---- Controls -----------------------------------------------------------------------------------

ui_target ui_target_at(const ui_targets *targets, const float point[2])
{
    for (uint32_t i = targets->count; i-- > 0;)
        if (ui_contains(targets->items[i].rect, point))
            return targets->items[i];
    return (ui_target){0};
}

bool ui_add_target(ui_context *ui, ui_rect rect, action_kind action, uint32_t argument)
{
    float top = fmaxf(rect.y, ui->clip.y);
    rect.height = fminf(rect.y + rect.height, ui->clip.y + ui->clip.height) - top;
    rect.y = top;
    if (ui->targets->count < SDL_arraysize(ui->targets->items))
        ui->targets->items[ui->targets->count++] = (ui_target){rect, action, argument};
    return ui_contains(rect, ui->pointer);
}

float ui_button_width(const ui_context *ui, const char *label)
{
    return roundf((float)(SDL_utf8strlen(label) + 2) * ui->letter);
}

void ui_button(ui_context *ui, ui_target target, const char *label, ui_state state)
{
    bool is_hovered = ui_add_target(ui, target.rect, target.action, target.argument);
    ui_box(ui, ui_inset(target.rect, ui->letter / 8, ui->letter / 4),
           state == UI_ON                    ? ui_chosen
           : state == UI_PLAIN && is_hovered ? ui_hovered
                                             : ui_raised);
    ui_cut_left(&target.rect, ui->letter);
    ui_label(ui, target.rect, state == UI_DISABLED ? ui_grey : ui_white, label);
}

float ui_list_width(const ui_context *ui, ui_rect rect)
{
    return fmaxf(rect.width - roundf(ui->letter) - roundf(1.5f * ui->letter), 0);
}

ui_rect ui_list_begin(ui_context *ui, ui_list *list, uint32_t id, ui_rect rect, uint32_t count,
                      float row_height)
{
    uint32_t fitted = (uint32_t)(rect.height / row_height);
    double last = count > fitted ? count - fitted : 0;
    *list = (ui_list){SDL_clamp(list->first, 0, last), rect, count, fitted};
    ui->clip = rect;
    if (last > 0) {
        ui_rect rest = rect, bar = ui_cut_right(&rest, 1.5f * ui->letter);
        bool is_hovered = ui_add_target(ui, bar, ACTION_SCROLL, id);
        float height =
            fminf(fmaxf(bar.height * (float)fitted / (float)count, ui->line), bar.height);
        bar.y += (bar.height - height) * (float)(list->first / last);
        bar.height = height;
        ui_box(ui, ui_inset(bar, ui->letter / 3, 1), is_hovered ? ui_grey : ui_hovered);
    }
    return (ui_rect){rect.x + roundf(ui->letter), rect.y, ui_list_width(ui, rect), row_height};
}

void ui_list_end(ui_context *ui)
{
    ui->clip = (ui_rect){0, 0, ui->size[0], ui->size[1]};
}

// ---- Pages --------------------------------------------------------------------------------------

// Copies what fits a row, up to a tab or the line's end, and breaks at a space if it can. Returns
// where the rest starts.
static const char *take_row(const char *text, uint32_t letters, char row[4 * ROW_LETTERS + 1])
{
    const char *end = text, *space = NULL;
    for (; *end && *end != '\t' && *end != '\n' && letters > 0; letters--) {
        SDL_StepUTF8(&end, NULL);
        space = *end == ' ' ? end : space;
    }
    bool breaks_at_space = space && *end && *end != '\t' && *end != '\n';
    end = breaks_at_space ? space : end;
    memcpy(row, text, (size_t)(end - text));
    row[end - text] = '\0';
    return end + breaks_at_space;
}

// Draws only if `target` is not NULL.
static uint32_t lay_out_page(const ui_context *ui, ui_context *target, ui_rect place,
                             uint32_t indent, const char *text)
{
    uint32_t letters = SDL_max(letters_in(ui, place.width), 2), rows = 0, column = 0;
    indent = SDL_min(indent, letters / 2);
    while (*text) {
        char row[4 * ROW_LETTERS + 1];
        bool is_key = text[strcspn(text, "\t\n")] == '\t';
        text = take_row(text, letters - column, row);
        float x = (float)column * ui->letter;
        if (target)
            ui_label(
                target,
                (ui_rect){place.x + x, place.y + (float)rows * ui->line, place.width, ui->line},
                is_key ? ui_grey : ui_white, row);
        rows += *text != '\t' || SDL_utf8strlen(row) >= indent;
        column = *text == '\t' ? indent : *text == '\n' ? 0 : column;
        text += *text == '\t' || *text == '\n';
    }
    return rows;
}

uint32_t ui_measure_page(const ui_context *ui, float width, uint32_t indent, const char *text)
{
    return lay_out_page(ui, NULL, (ui_rect){.width = width}, indent, text);
}

uint32_t ui_page(ui_context *ui, ui_rect first_row, uint32_t indent, const char *text)
{
    return lay_out_page(ui, ui, first_row, indent, text);
}

void ui_card(ui_context *ui, float down, const char *text)
{
    size_t longest = 0;
    for (const char *line = text; *line; line += *line == '\n') {
        size_t bytes = strcspn(line, "\n");
        longest = SDL_max(longest, SDL_utf8strnlen(line, bytes));
        line += bytes;
    }
    float margin = ui->letter;
    float width = fminf((float)longest * ui->letter, ui->size[0] - 4 * margin);
    float height = (float)ui_measure_page(ui, width, 0, text) * ui->line;
    ui_rect place = {(ui->size[0] - width) / 2,
                     1.5f * margin + down * fmaxf(ui->size[1] - height - 3 * margin, 0), width,
                     height};
    ui_box(ui, ui_inset(place, -margin, -margin / 2), ui_shade);
    ui_page(ui, place, 0, text);
}
