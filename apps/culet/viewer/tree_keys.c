// The keyboard's part in the tree: typing a search, and walking the rows.
#include "viewer.h"

static void set_typing(viewer *v, bool is_typing)
{
    if (is_typing == v->shown.is_typing)
        return;
    if (is_typing)
        SDL_StartTextInput(v->window.sdl);
    else
        SDL_StopTextInput(v->window.sdl);
    v->shown.is_typing = is_typing;
    v->panels_are_stale = true;
}

void search_start(viewer *v)
{
    if (!v->layout.has_room)
        return;
    v->settings.shows_tree = true;
    panels_make_room_for_tree(v);
    set_typing(v, true);
    viewer_say(v, "searching");
}

void search_end(viewer *v)
{
    set_typing(v, false);
}

static void cut_query(viewer *v, size_t length)
{
    v->shown.query[length] = '\0';
    v->shown.needs_query = v->panels_are_stale = true;
}

void search_type(viewer *v, const char *text)
{
    char *query = v->shown.query;
    size_t used = SDL_strlen(query);
    if (v->shown.is_typing)
        cut_query(v, used + SDL_utf8strlcpy(query + used, text, sizeof v->shown.query - used));
}

// Once a frame, however many letters were typed.
void search_update(viewer *v)
{
    shown_scene *shown = &v->shown;
    if (!shown->needs_query)
        return;
    shown->needs_query = false;
    tree_search(&shown->tree, shown->query);
    shown->lists[LIST_TREE].first = 0;
    shown->needs_reveal = !*shown->query;
    if (*shown->query)
        viewer_say(v, "found %s for '%s'", grouped(shown->tree.match_count).text, shown->query);
    else
        viewer_say(v, "search cleared");
}

// Selects the next row up or down, or in a search the next match.
static void step_row(viewer *v, int step)
{
    search_update(v);
    const scene_tree *tree = &v->shown.tree;
    uint32_t node = v->shown.node;
    int64_t row = node == NO_NODE ? 0 : tree_row_of(tree, node);
    if (node != NO_NODE && (step < 0 || (row < tree->row_count && tree->rows[row] == node)))
        row += step;
    for (; row >= 0 && row < tree->row_count; row += step) {
        if (!tree->is_searched || tree->flags[tree->rows[row]] & NODE_MATCHES) {
            select_node(v, tree->rows[row], 0, false);
            return;
        }
    }
}

// Left folds a node or else goes to its parent, and right unfolds it.
static void step_level(viewer *v, bool goes_in)
{
    scene_tree *tree = &v->shown.tree;
    if (v->shown.node == NO_NODE)
        return;
    tree_node node = tree_get(tree, v->shown.node);
    if (goes_in || (node.descendants > 0 && tree->flags[v->shown.node] & NODE_OPEN))
        tree_set_open(tree, v->shown.node, goes_in);
    else if (node.parent != NO_NODE)
        select_node(v, node.parent, 0, false);
    v->panels_are_stale = true;
}

static void select_matches(viewer *v)
{
    search_update(v);
    search_end(v);
    select_search(v);
}

static void edit_query(viewer *v, const SDL_KeyboardEvent *key)
{
    const char *query = v->shown.query, *end = query + SDL_strlen(query);
    bool has_ctrl = key->mod & SDL_KMOD_CTRL;
    if (key->key == SDLK_BACKSPACE) {
        SDL_StepBackUTF8(query, &end);
        cut_query(v, has_ctrl ? 0 : (size_t)(end - query));
    } else if (key->key == SDLK_RETURN || key->key == SDLK_KP_ENTER) {
        select_matches(v);
    } else if (key->key == SDLK_V && has_ctrl) {
        char *pasted = SDL_GetClipboardText();
        search_type(v, pasted);
        SDL_free(pasted);
    }
}

bool tree_take_key(viewer *v, const SDL_KeyboardEvent *key)
{
    shown_scene *shown = &v->shown;
    bool is_shown = v->layout.tree.width > 0;
    bool walks = is_shown && (shown->is_typing || v->settings.paint != CULET_PAINT_HZB);
    if (key->key == SDLK_ESCAPE && (shown->is_typing || (is_shown && *shown->query))) {
        cut_query(v, 0);
        search_end(v);
    } else if (walks && (key->key == SDLK_UP || key->key == SDLK_DOWN)) {
        step_row(v, key->key == SDLK_UP ? -1 : 1);
    } else if (walks && (key->key == SDLK_LEFT || key->key == SDLK_RIGHT)) {
        step_level(v, key->key == SDLK_RIGHT);
    } else if (shown->is_typing && (key->key < SDLK_F1 || key->key > SDLK_F12)) {
        edit_query(v, key);
    } else {
        return false;
    }
    return true;
}
