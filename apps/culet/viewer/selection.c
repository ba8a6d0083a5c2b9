// Selecting and hiding.
#include "properties.h"
#include "viewer.h"

static void apply_marks(viewer *v)
{
    shown_scene *shown = &v->shown;
    if (marks_apply(&shown->marks, v->error) != CULET_OK)
        viewer_say(v, "not all of it was changed: %s", v->error->message);
    shown->selected_count = marks_count(&shown->marks, CULET_SELECTED);
    shown->hidden_count = marks_count(&shown->marks, CULET_HIDDEN);
    shown->has_selected_glass = shown->has_glass && finds_glass(&shown->marks, false);
    v->requests.explanation = v->settings.shows_culling;
    viewer_redraw(v);
}

static void describe(shown_scene *shown, uint32_t node, uint32_t object)
{
    page_clear(&shown->properties);
    page_clear(&shown->fate);
    shown->lists[LIST_PROPERTIES].first = 0;
    shown->node = node;
    shown->object = object;
    if (node == NO_NODE)
        return;
    tree_node own = tree_get(&shown->tree, node);
    if (object == 0 && own.objects == 1)
        shown->object = own.first_object;
    list_properties(&shown->properties, &shown->tree, &shown->marks, node);
    tree_reveal(&shown->tree, node);
    shown->needs_reveal = true;
}

static void describe_first_selected(shown_scene *shown)
{
    for (uint32_t object = 1; object <= shown->marks.count; object++) {
        if (shown->marks.flags[object] & CULET_SELECTED) {
            describe(shown, tree_node_of_object(&shown->tree, object), object);
            return;
        }
    }
    describe(shown, NO_NODE, 0);
}

void selection_start(viewer *v)
{
    v->shown.has_glass = finds_glass(&v->shown.marks, true);
    apply_marks(v);
    describe_first_selected(&v->shown);
    v->requests.explanation = false;
}

// The terminal gets the properties too, where they can be copied.
static void tell_selection(viewer *v)
{
    if (v->shown.node == NO_NODE) {
        viewer_say(v, "selected nothing");
        return;
    }
    tree_node node = tree_get(&v->shown.tree, v->shown.node);
    char spare[32];
    viewer_say(v, "selected %.200s", tree_label(&node, spare));
    page_print(SDL_strchr(v->shown.properties.text, '\n') + 1); // all but the name
}

static void mark_selected(shown_scene *shown, uint32_t node, uint32_t object, bool is_set)
{
    if (object != 0)
        marks_set(&shown->marks, object, 1, CULET_SELECTED, is_set);
    else if (node != NO_NODE)
        tree_mark(&shown->tree, node, &shown->marks, CULET_SELECTED, is_set);
}

void select_node(viewer *v, uint32_t node, uint32_t object, bool adds)
{
    shown_scene *shown = &v->shown;
    object_marks *marks = &shown->marks;
    if (!adds)
        marks_set(marks, 1, marks->count, CULET_SELECTED, false);
    mark_selected(shown, node, object, true);
    bool is_added = !adds || marks_count(marks, CULET_SELECTED) > shown->selected_count;
    if (!is_added)
        mark_selected(shown, node, object, false);
    apply_marks(v);
    if (is_added)
        describe(shown, node, object);
    else
        describe_first_selected(shown);
    tell_selection(v);
}

void select_search(viewer *v)
{
    shown_scene *shown = &v->shown;
    const scene_tree *tree = &shown->tree;
    if (tree->match_count == 0)
        return;
    marks_set(&shown->marks, 1, shown->marks.count, CULET_SELECTED, false);
    uint32_t first = NO_NODE;
    for (uint32_t node = 0; node < tree->count; node++) {
        if (!(tree->flags[node] & NODE_MATCHES))
            continue;
        first = SDL_min(first, node);
        mark_selected(shown, node, 0, true);
        node += tree_get(tree, node).descendants;
    }
    apply_marks(v);
    describe(shown, first, 0);
    tell_selection(v);
}

static void apply_hiding(viewer *v)
{
    apply_marks(v);
    tree_note_hidden(&v->shown.tree, &v->shown.marks);
    uint32_t count = v->shown.hidden_count;
    viewer_say(v, "%s object%s hidden", grouped(count).text, plural(count));
}

static bool needs_selection(viewer *v)
{
    if (v->shown.selected_count == 0)
        viewer_say(v, "nothing is selected: click an object first");
    return v->shown.selected_count == 0;
}

void hide_selection(viewer *v)
{
    if (needs_selection(v))
        return;
    object_marks *marks = &v->shown.marks;
    for (uint32_t object = 1; object <= marks->count; object++)
        if (marks->flags[object] & CULET_SELECTED)
            marks->flags[object] = CULET_HIDDEN;
    describe(&v->shown, NO_NODE, 0);
    apply_hiding(v);
}

void isolate_selection(viewer *v)
{
    if (needs_selection(v))
        return;
    object_marks *marks = &v->shown.marks;
    for (uint32_t object = 1; object <= marks->count; object++)
        marks->flags[object] =
            marks->flags[object] & CULET_SELECTED ? CULET_SELECTED : CULET_HIDDEN;
    apply_hiding(v);
}

void show_all(viewer *v)
{
    marks_set(&v->shown.marks, 1, v->shown.marks.count, CULET_HIDDEN, false);
    apply_hiding(v);
}

void toggle_node_hidden(viewer *v, uint32_t node)
{
    shown_scene *shown = &v->shown;
    tree_mark(&shown->tree, node, &shown->marks, CULET_HIDDEN,
              shown->tree.flags[node] & NODE_HAS_SHOWN);
    apply_hiding(v);
}
