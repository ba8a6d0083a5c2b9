// The search box, the tree's rows, and the properties of what is selected.
#include "viewer.h"

#include <math.h>

enum { PROPERTY_INDENT = 10, LEAST_NAME_LETTERS = 14 };

static void draw_search_box(viewer *v, ui_context *ui, ui_rect rect)
{
    const shown_scene *shown = &v->shown;
    ui_add_target(ui, rect, ACTION_SEARCH, 0);
    rect = ui_inset(rect, ui->letter / 2 + 1, ui->letter / 4);
    ui_box(ui, rect, shown->is_typing ? ui_chosen : ui_raised);
    ui_box(ui, ui_inset(rect, 1, 1), ui_well);
    rect = ui_inset(rect, ui->letter / 2, 0);
    if (*shown->query) {
        grouped_number count = grouped(shown->tree.match_count);
        ui_label(ui, ui_cut_right(&rect, (float)SDL_strlen(count.text) * ui->letter), ui_grey,
                 count.text);
    }
    const char *tail = shown->query; // its end stays in sight
    while (*tail && (float)(SDL_utf8strlen(tail) + 1) * ui->letter > rect.width)
        SDL_StepUTF8(&tail, NULL);
    bool is_blank = !*shown->query && !shown->is_typing;
    ui_label(ui, rect, is_blank ? ui_grey : ui_white,
             is_blank ? controls[ACTION_SEARCH].label : tail);
    if (!shown->is_typing)
        return;
    ui_cut_left(&rect, (float)SDL_utf8strlen(tail) * ui->letter);
    ui_rect caret = ui_inset(ui_cut_left(&rect, ui->letter / 8), 0, ui->letter / 2);
    ui_box(ui, caret, ui_accent);
    float density = v->size.density; // an input method puts its candidates there
    SDL_Rect area = {(int)(caret.x / density), (int)(caret.y / density), 1,
                     (int)(caret.height / density)};
    SDL_SetTextInputArea(v->window.sdl, &area, 0);
}

// A box that is full if all of the node's objects show, and half full if some do.
static void draw_check_box(ui_context *ui, ui_rect rect, uint32_t index, uint8_t flags)
{
    if (!(flags & (NODE_HAS_SHOWN | NODE_HAS_HIDDEN)))
        return;
    bool is_hovered = ui_add_target(ui, rect, ACTION_SHOW, index);
    float side = 2 * roundf(0.65f * ui->letter), edge = fmaxf(ui->letter / 8, 1);
    rect = (ui_rect){roundf(rect.x + (rect.width - side) / 2),
                     roundf(rect.y + (rect.height - side) / 2), side, side};
    ui_color color = is_hovered ? ui_white : ui_grey;
    ui_box(ui, rect, color);
    ui_box(ui, ui_inset(rect, edge, edge), ui_ground);
    rect = ui_inset(rect, 2 * edge, 2 * edge);
    if (flags & NODE_HAS_HIDDEN)
        rect = ui_cut_bottom(&rect, rect.height / 2);
    if (flags & NODE_HAS_SHOWN)
        ui_box(ui, rect, color);
}

// Indenting stops where it would leave no room for names.
static uint32_t depth_of(const scene_tree *tree, uint32_t parent, uint32_t deepest)
{
    uint32_t depth = 0;
    for (; parent != NO_NODE && depth < deepest; depth++)
        parent = tree_get(tree, parent).parent;
    return depth;
}

static void draw_row(const shown_scene *shown, ui_context *ui, ui_rect row, uint32_t index)
{
    const scene_tree *tree = &shown->tree;
    tree_node node = tree_get(tree, index);
    uint8_t flags = tree->flags[index];
    bool is_selected = node.objects > 0 && shown->marks.flags[node.first_object] & CULET_SELECTED;
    bool is_hovered = ui_add_target(ui, row, ACTION_SELECT, index);
    if (index == shown->node || is_selected || is_hovered)
        ui_box(ui, row, index == shown->node ? ui_chosen : is_selected ? ui_hovered : ui_raised);
    draw_check_box(ui, ui_cut_right(&row, 2.5f * ui->letter), index, flags);

    uint32_t deepest = (uint32_t)fmaxf(row.width / ui->letter - LEAST_NAME_LETTERS, 2);
    ui_cut_left(&row, (float)depth_of(tree, node.parent, deepest) * ui->letter);
    ui_rect handle = ui_cut_left(&row, (tree->file_count > 0 ? 2 : 0.5f) * ui->letter);
    if (node.descendants > 0) {
        bool is_open = flags & (tree->is_searched ? NODE_LEADS_ON : NODE_OPEN);
        bool is_lit = !tree->is_searched && ui_add_target(ui, handle, ACTION_FOLD, index);
        ui_cut_left(&handle, ui->letter / 2);
        ui_label(ui, handle, is_lit ? ui_white : ui_grey, is_open ? "▼" : "▶");
    }
    bool is_dim = (flags & NODE_HAS_HIDDEN && !(flags & NODE_HAS_SHOWN)) ||
                  (tree->is_searched && !(flags & NODE_MATCHES));
    char spare[32];
    ui_label(ui, row, is_dim && index != shown->node ? ui_grey : ui_white,
             tree_label(&node, spare));
}

static void draw_rows(shown_scene *shown, ui_context *ui, ui_rect rect)
{
    const scene_tree *tree = &shown->tree;
    ui_list *list = &shown->lists[LIST_TREE];
    float height = roundf(1.15f * ui->line);
    if (shown->needs_reveal && shown->node != NO_NODE) {
        double row = tree_row_of(tree, shown->node), fitted = floorf(rect.height / height);
        if (row < floor(list->first) - 1 || row > list->first + fitted)
            list->first = row - floor(fitted / 2);
        list->first = fmin(fmax(list->first, row - fitted + 1), row);
    }
    shown->needs_reveal = false;
    ui_rect place = ui_list_begin(ui, list, LIST_TREE, rect, tree->row_count, height);
    for (uint32_t row = (uint32_t)list->first;
         row < tree->row_count && place.y < rect.y + rect.height; row++, place.y += height)
        draw_row(shown, ui, place, tree->rows[row]);
    ui_list_end(ui);
}

void draw_tree_panel(viewer *v, ui_context *ui, ui_rect rect)
{
    ui_rect edge = rect;
    edge = ui_cut_right(&edge, ui->letter / 2);
    draw_search_box(v, ui, ui_cut_top(&rect, bar_height(ui)));
    const char *properties = v->shown.properties.text;
    if (*properties) { // always of one height, so that rows stay put from one node to the next
        ui_rect lower = ui_cut_bottom(&rect, fminf(0.42f * rect.height, 16 * ui->line));
        ui_box(ui, ui_cut_top(&lower, 1), ui_hovered);
        draw_page_list(v, ui, LIST_PROPERTIES, ui_inset(lower, 0, ui->letter / 2), PROPERTY_INDENT,
                       properties);
    }
    draw_rows(&v->shown, ui, rect);
    if (ui_add_target(ui, edge, ACTION_WIDEN, 0))
        ui_box(ui, edge, ui_chosen);
}
