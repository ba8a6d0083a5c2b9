// Lays out the window: bars above and below the picture, the tree on its left, and the culling
// panel or the help on its right.
#include "viewer.h"

#include <math.h>

// In letters and lines. A smaller window than the least shows the picture alone.
enum { LEAST_WIDTH = 50, LEAST_HEIGHT = 14, WIDTH_FOR_BOTH = 120 };
enum { SIDE_WIDTH = 33, NARROWEST_TREE = 16, WIDEST_TREE = 46, HELP_INDENT = 8 };

bool panels_have_room_for_tree(const viewer *v)
{
    const viewer_settings *settings = &v->settings;
    bool has_side = settings->shows_help || settings->shows_culling;
    return !settings->hides_bars && !(v->layout.is_narrow && has_side);
}

void panels_make_room_for_tree(viewer *v)
{
    v->settings.hides_bars = false;
    if (v->layout.is_narrow)
        v->settings.shows_help = v->settings.shows_culling = false;
}

static void place_panels(viewer *v, const ui_context *ui)
{
    const viewer_settings *settings = &v->settings;
    viewer_layout *layout = &v->layout;
    ui_rect *rest = &layout->scene;
    layout->tools = ui_cut_top(rest, toolbar_height(v, ui, rest->width));
    layout->status = ui_cut_bottom(rest, bar_height(ui));
    float side = fminf(SIDE_WIDTH * ui->letter, 0.55f * rest->width);
    if (settings->shows_help || (settings->shows_culling && v->shown.scene))
        layout->side = ui_cut_right(rest, side);
    if (v->shown.scene && action_state(v, ACTION_TREE) == UI_ON) {
        float wanted = fmaxf(ui->size[0] / 4, fminf(side, 0.36f * ui->size[0]));
        wanted = settings->tree_width > 0 ? fmaxf(settings->tree_width, NARROWEST_TREE * ui->letter)
                                          : fminf(wanted, WIDEST_TREE * ui->letter);
        layout->tree = ui_cut_left(rest, fminf(wanted, 0.7f * rest->width));
    }
    if (v->shown.section.is_on)
        layout->section = ui_cut_bottom(rest, bar_height(ui));
}

void panels_lay_out(viewer *v, const ui_context *ui)
{
    viewer_layout before = v->layout;
    v->layout = (viewer_layout){
        .scene = {0, 0, ui->size[0], ui->size[1]},
        .has_room =
            ui->size[0] >= LEAST_WIDTH * ui->letter && ui->size[1] >= LEAST_HEIGHT * ui->line,
        .is_narrow = ui->size[0] < WIDTH_FOR_BOTH * ui->letter,
    };
    if (v->layout.has_room && !v->settings.hides_bars)
        place_panels(v, ui);
    if (v->layout.tree.width == 0)
        search_end(v);

    bool had_card = v->shows_card;
    float message_width = (float)(SDL_utf8strlen(v->message) + 2) * ui->letter;
    v->shows_card = v->message_ends_ms > 0 && message_width > v->layout.status.width;
    if (v->shows_card != had_card || before.scene.width != v->layout.scene.width ||
        before.scene.height != v->layout.scene.height)
        viewer_redraw(v);
}

void draw_page_list(viewer *v, ui_context *ui, list_kind kind, ui_rect rect, uint32_t indent,
                    const char *text)
{
    ui_list *list = &v->shown.lists[kind];
    uint32_t rows = ui_measure_page(ui, ui_list_width(ui, rect), indent, text);
    ui_rect place = ui_list_begin(ui, list, kind, rect, rows, ui->line);
    place.y -= floorf((float)list->first) * ui->line;
    ui_page(ui, place, indent, text);
    ui_list_end(ui);
}

static void draw_help(viewer *v, ui_context *ui, ui_rect rect)
{
    text_page page;
    page_clear(&page);
    list_controls(&page);
    draw_page_list(v, ui, LIST_HELP, ui_inset(rect, 0, ui->letter / 2), HELP_INDENT, page.text);
}

void panels_draw(viewer *v, ui_context *ui)
{
    const viewer_layout *layout = &v->layout;
    for (list_kind kind = 0; kind < LIST_COUNT; kind++)
        v->shown.lists[kind].rect = (ui_rect){0};
    if (layout->tree.width > 0)
        draw_tree_panel(v, ui, layout->tree);
    if (layout->side.width > 0 && v->settings.shows_help)
        draw_help(v, ui, layout->side);
    else if (layout->side.width > 0)
        draw_culling_panel(v, ui, layout->side);
    if (layout->tools.width > 0)
        draw_bars(v, ui);
}
