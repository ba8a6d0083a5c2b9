// The toolbar, the section's slider and the status bar.
#include "viewer.h"

#include <math.h>

// ACTION_NONE parts the groups, and ACTION_COUNT ends a list.
static const action_kind tools[] = {
    ACTION_OPEN,    ACTION_TREE,  ACTION_NONE,  ACTION_HIDE,    ACTION_ISOLATE, ACTION_SHOW_ALL,
    ACTION_NONE,    ACTION_FRAME, ACTION_FRONT, ACTION_SIDE,    ACTION_TOP,     ACTION_ORTHO,
    ACTION_RESET,   ACTION_NONE,  ACTION_EDGES, ACTION_SECTION, ACTION_NONE,    ACTION_PAUSE,
    ACTION_CULLING, ACTION_HELP,  ACTION_COUNT,
};

float bar_height(const ui_context *ui)
{
    return roundf(1.5f * ui->line);
}

float draw_buttons(const viewer *v, const ui_context *sizes, ui_context *ui, ui_rect rect,
                   const action_kind *actions)
{
    ui_rect row = {rect.x, rect.y, rect.width, bar_height(sizes)};
    for (; *actions != ACTION_COUNT; actions++) {
        if (*actions == ACTION_NONE) {
            ui_cut_left(&row, sizes->letter);
            continue;
        }
        const char *label = controls[*actions].label;
        float width = ui_button_width(sizes, label);
        if (width > row.width)
            row = (ui_rect){rect.x, row.y + row.height, rect.width, row.height};
        ui_target target = {ui_cut_left(&row, width), *actions, 0};
        if (ui)
            ui_button(ui, target, label, action_state(v, *actions));
    }
    return row.y + row.height - rect.y;
}

static float tool_margin(const ui_context *ui)
{
    return roundf(ui->letter / 2);
}

float toolbar_height(const viewer *v, const ui_context *ui, float width)
{
    ui_rect rect = ui_inset((ui_rect){.width = width}, tool_margin(ui), 0);
    return draw_buttons(v, ui, NULL, rect, tools) + 2 * roundf(tool_margin(ui) / 2);
}

static void draw_section_bar(const viewer *v, ui_context *ui, ui_rect rect)
{
    enum { VALUE_LETTERS = 9 };
    const section_plane *section = &v->shown.section;
    rect = ui_inset(rect, tool_margin(ui), 0);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const char name[] = {"XYZ"[axis], '\0'};
        ui_button(ui, (ui_target){ui_cut_left(&rect, ui_button_width(ui, name)), ACTION_AXIS, axis},
                  name, (int)axis == section->axis ? UI_ON : UI_PLAIN);
    }
    const char *flip = controls[ACTION_FLIP].label;
    ui_button(ui, (ui_target){ui_cut_left(&rect, ui_button_width(ui, flip)), ACTION_FLIP, 0}, flip,
              UI_PLAIN);
    if (rect.width > 2.5f * VALUE_LETTERS * ui->letter) {
        char value[32];
        snprintf(value, sizeof value, "%.4g", section->position + 0.0);
        ui_label(ui, ui_cut_right(&rect, VALUE_LETTERS * ui->letter), ui_white, value);
    }

    scene_contents box = viewer_box(v);
    rect = ui_inset(rect, 1.5f * ui->letter, 0);
    bool is_hovered = ui_add_target(ui, rect, ACTION_SLIDE, 0);
    float x = roundf(rect.x + rect.width * (float)section_share(section, &box));
    ui_rect track = ui_inset(rect, 0, (rect.height - ui->letter / 2) / 2);
    ui_rect below = ui_cut_left(&track, x - track.x);
    ui_box(ui, below, section->keeps_above ? ui_hovered : ui_chosen);
    ui_box(ui, track, section->keeps_above ? ui_chosen : ui_hovered);
    ui_box(ui, ui_inset((ui_rect){x, rect.y, 0, rect.height}, -ui->letter / 2, ui->letter / 2),
           is_hovered ? ui_accent : ui_white);
}

// What the file has and the picture lacks, or else how to begin.
static void describe_scene(const viewer *v, char *text, size_t size)
{
    const loaded_scene *scene = v->shown.scene;
    if (!scene || !scene_omission(scene, 0)) {
        SDL_strlcpy(text,
                    scene ? "Click to select, drag to orbit, Shift+drag to pan, wheel to zoom" : "",
                    size);
        return;
    }
    for (uint32_t i = 0; scene_omission(scene, i); i++) {
        SDL_strlcat(text, i == 0 ? "Left out: " : "; ", size);
        SDL_strlcat(text, scene_omission(scene, i), size);
    }
}

static void draw_status_bar(const viewer *v, ui_context *ui, ui_rect rect)
{
    ui_box(ui, rect, ui_well);
    rect = ui_inset(rect, ui->letter, 0);
    action_kind hovered = ui_target_at(ui->targets, ui->pointer).action;
    char text[1024] = "";
    if (v->message_ends_ms > 0 && !v->shows_card && !v->pointer.has_new_target) {
        ui_label(ui, rect, ui_white, v->message);
        return;
    }
    if (controls[hovered].effect) {
        key_name key = action_key_name(hovered);
        snprintf(text, sizeof text, "%s%s%s", key.text, *key.text ? ": " : "",
                 controls[hovered].effect);
        ui_label(ui, rect, ui_white, text);
        return;
    }
    char hidden[64] = "";
    if (v->shown.hidden_count > 0)
        snprintf(hidden, sizeof hidden, " %s hidden", grouped(v->shown.hidden_count).text);
    describe_scene(v, text, sizeof text);
    ui_figure(ui, rect, NULL, text, hidden);
}

void draw_bars(const viewer *v, ui_context *ui)
{
    const viewer_layout *layout = &v->layout;
    draw_buttons(v, ui, ui, ui_inset(layout->tools, tool_margin(ui), tool_margin(ui) / 2), tools);
    if (layout->section.width > 0)
        draw_section_bar(v, ui, layout->section);
    draw_status_bar(v, ui, layout->status);
}
