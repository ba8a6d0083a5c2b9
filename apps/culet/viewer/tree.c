#define SDL_DISABLE_ANALYZE_MACROS // which take SDL_strncasecmp() for a function of POSIX

#include "tree.h"

#include "failure.h"

#include <SDL3/SDL_stdinc.h>
#include <stdlib.h>

// Whole levels are open at first, while they come to no more rows than this.
enum { FIRST_ROWS = 24 };

static const char *file_name(const culet_model *model)
{
    const char *name = culet_model_file(model, 0);
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;
    return name;
}

tree_node tree_get(const scene_tree *tree, uint32_t index)
{
    tree_node node = {.parent = NO_NODE, .mesh = CULET_MODEL_NONE};
    if (tree->file_count == 0) {
        node.name = scene_object_name(tree->scene, index + 1);
        node.first_object = index + 1;
        node.objects = 1;
        return node;
    }
    uint32_t file = 0;
    while (tree->file_roots[file + 1] <= index)
        file++;
    uint32_t root = tree->file_roots[file];
    node.model = scene_model(tree->scene, file);
    culet_model_node own;
    if (index == root || !culet_model_get_node(node.model, index - root - 1, &own)) {
        node.name = file_name(node.model);
        node.descendants = tree->file_roots[file + 1] - root - 1;
        return node;
    }
    node.name = own.name;
    node.extras = own.extras;
    node.parent = own.parent == CULET_MODEL_NONE ? root : root + 1 + own.parent;
    node.descendants = own.descendants;
    node.first_object = culet_placement_id(scene_placement(tree->scene, file), own.first_object);
    node.objects = own.objects;
    node.mesh = own.mesh;
    return node;
}

uint32_t tree_node_of_object(const scene_tree *tree, uint32_t object)
{
    for (uint32_t file = 0; file < tree->file_count; file++) {
        uint32_t own = culet_placement_object(scene_placement(tree->scene, file), object);
        if (own != 0)
            return tree->file_roots[file] + 1 +
                   culet_model_object_node(scene_model(tree->scene, file), own);
    }
    return tree->file_count == 0 ? object - 1 : NO_NODE;
}

const char *tree_label(const tree_node *node, char spare[32])
{
    culet_model_mesh mesh;
    if (*node->name)
        return node->name;
    if (node->model && culet_model_get_mesh(node->model, node->mesh, &mesh) && *mesh.name)
        return mesh.name;
    if (node->objects == 0)
        return node->descendants > 0 ? "(group)" : "(empty)";
    snprintf(spare, 32, "(object %u)", node->first_object);
    return spare;
}

static void list_rows(scene_tree *tree)
{
    tree->row_count = 0;
    for (uint32_t index = 0; index < tree->count; index++) {
        uint8_t flags = tree->flags[index];
        if (!tree->is_searched || flags & (NODE_MATCHES | NODE_LEADS_ON))
            tree->rows[tree->row_count++] = index;
        if (!tree->is_searched && !(flags & NODE_OPEN))
            index += tree_get(tree, index).descendants;
    }
}

static void flag_rows(scene_tree *tree, uint8_t flag)
{
    for (uint32_t row = 0; row < tree->row_count; row++)
        tree->flags[tree->rows[row]] |= flag;
}

static void open_first_levels(scene_tree *tree)
{
    list_rows(tree);
    if (tree->file_count <= 1) {
        flag_rows(tree, NODE_OPEN);
        list_rows(tree);
    }
    for (uint32_t before = 0; tree->row_count > before && tree->row_count <= FIRST_ROWS;) {
        uint32_t closed[FIRST_ROWS], count = 0;
        before = tree->row_count;
        for (uint32_t row = 0; row < tree->row_count; row++)
            if (!(tree->flags[tree->rows[row]] & NODE_OPEN))
                closed[count++] = tree->rows[row];
        flag_rows(tree, NODE_OPEN);
        list_rows(tree);
        while (tree->row_count > FIRST_ROWS && count > 0)
            tree->flags[closed[--count]] &= (uint8_t)~NODE_OPEN;
    }
    list_rows(tree);
}

culet_result tree_create(scene_tree *tree, const object_marks *marks, culet_error *error)
{
    *tree = (scene_tree){.scene = marks->scene, .count = marks->count};
    while (scene_model(tree->scene, tree->file_count))
        tree->file_count++;
    tree->file_roots = calloc((size_t)tree->file_count + 1, sizeof *tree->file_roots);
    if (!tree->file_roots)
        return fail_out_of_memory(error);
    for (uint32_t file = 0; file < tree->file_count; file++) {
        uint32_t nodes = culet_model_get_info(scene_model(tree->scene, file)).nodes;
        tree->count = tree->file_roots[file + 1] = tree->file_roots[file] + 1 + nodes;
    }
    tree->flags = calloc((size_t)tree->count + 1, sizeof *tree->flags);
    tree->rows = calloc((size_t)tree->count + 1, sizeof *tree->rows);
    if (!tree->flags || !tree->rows)
        return fail_out_of_memory(error);
    open_first_levels(tree);
    tree_note_hidden(tree, marks);
    return CULET_OK;
}

void tree_free(scene_tree *tree)
{
    free(tree->file_roots);
    free(tree->flags);
    free(tree->rows);
    *tree = (scene_tree){0};
}

uint32_t tree_row_of(const scene_tree *tree, uint32_t index)
{
    uint32_t low = 0, high = tree->row_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (tree->rows[middle] < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void tree_set_open(scene_tree *tree, uint32_t index, bool is_open)
{
    tree->flags[index] = (tree->flags[index] & (uint8_t)~NODE_OPEN) | (is_open ? NODE_OPEN : 0);
    list_rows(tree);
}

void tree_reveal(scene_tree *tree, uint32_t index)
{
    bool was_open = true;
    while ((index = tree_get(tree, index).parent) != NO_NODE) {
        was_open &= (tree->flags[index] & NODE_OPEN) != 0;
        tree->flags[index] |= NODE_OPEN;
    }
    if (!was_open)
        list_rows(tree);
}

static uint32_t fold_case(uint32_t letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter + 'a' - 'A' : letter;
}

// Folding all of Unicode is slow, so it is tried only where ASCII cannot tell.
static bool holds(const char *label, const char *text, size_t length)
{
    for (const unsigned char *wanted = (const unsigned char *)text; *label; label++) {
        const unsigned char *at = (const unsigned char *)label;
        size_t same = 0;
        while (same < length && fold_case(at[same]) == fold_case(wanted[same]))
            same++;
        if (same == length)
            return true;
        if (at[same] & wanted[same] & 0x80 && SDL_strncasecmp(label, text, length) == 0)
            return true;
    }
    return false;
}

// Children come after their parent, so going backwards passes flags all the way up.
void tree_search(scene_tree *tree, const char *text)
{
    size_t length = SDL_strlen(text);
    tree->is_searched = length > 0;
    tree->match_count = 0;
    for (uint32_t index = 0; index < tree->count; index++)
        tree->flags[index] &= (uint8_t)~(NODE_MATCHES | NODE_LEADS_ON);
    for (uint32_t index = tree->count; tree->is_searched && index-- > 0;) {
        tree_node node = tree_get(tree, index);
        char spare[32];
        if (holds(tree_label(&node, spare), text, length) ||
            (node.extras && holds(node.extras, text, length))) {
            tree->flags[index] |= NODE_MATCHES;
            tree->match_count++;
        }
        if (node.parent != NO_NODE && tree->flags[index] & (NODE_MATCHES | NODE_LEADS_ON))
            tree->flags[node.parent] |= NODE_LEADS_ON;
    }
    list_rows(tree);
}

void tree_mark(const scene_tree *tree, uint32_t index, object_marks *marks, uint8_t flag,
               bool is_set)
{
    for (uint32_t last = index + tree_get(tree, index).descendants; index <= last; index++) {
        tree_node node = tree_get(tree, index);
        marks_set(marks, node.first_object, node.objects, flag, is_set);
    }
}

void tree_note_hidden(scene_tree *tree, const object_marks *marks)
{
    const uint8_t both = NODE_HAS_SHOWN | NODE_HAS_HIDDEN;
    for (uint32_t index = 0; index < tree->count; index++)
        tree->flags[index] &= (uint8_t)~both;
    for (uint32_t index = tree->count; index-- > 0;) {
        tree_node node = tree_get(tree, index);
        for (uint32_t i = 0; i < node.objects; i++)
            tree->flags[index] |= marks->flags[node.first_object + i] & CULET_HIDDEN
                                      ? NODE_HAS_HIDDEN
                                      : NODE_HAS_SHOWN;
        if (node.parent != NO_NODE)
            tree->flags[node.parent] |= tree->flags[index] & both;
    }
}
