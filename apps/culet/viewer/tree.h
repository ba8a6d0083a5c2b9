// A scene as a tree, and the rows that it has while parts of it are folded or searched. Each file
// is a root above its own nodes, and a built-in scene is a list of objects. Nodes are numbered
// depth first.
#ifndef CULET_VIEWER_TREE_H
#define CULET_VIEWER_TREE_H

#include "marks.h"

#define NO_NODE UINT32_MAX

enum {
    NODE_OPEN = 1,
    NODE_MATCHES = 2,   // the search
    NODE_LEADS_ON = 4,  // a descendant matches
    NODE_HAS_SHOWN = 8, // it or a descendant has such an object
    NODE_HAS_HIDDEN = 16,
};

typedef struct tree_node {
    const char *name, *extras; // "" and NULL if there are none
    uint32_t parent, descendants;
    uint32_t first_object, objects; // its own, by their numbers in the scene
    const culet_model *model;       // or NULL
    uint32_t mesh;                  // of the model, or CULET_MODEL_NONE
} tree_node;

typedef struct scene_tree {
    const loaded_scene *scene;
    uint32_t file_count, *file_roots;
    uint32_t count;
    uint8_t *flags;
    uint32_t row_count, *rows; // nodes, in rising order
    bool is_searched;
    uint32_t match_count;
} scene_tree;

// Free it after a failure too.
culet_result tree_create(scene_tree *tree, const object_marks *marks, culet_error *error);
void tree_free(scene_tree *tree);

tree_node tree_get(const scene_tree *tree, uint32_t index);
uint32_t tree_node_of_object(const scene_tree *tree, uint32_t object);

// Its name, or else one made up in `spare`.
const char *tree_label(const tree_node *node, char spare[32]);

// The node's row, or if it has none, the next one's.
uint32_t tree_row_of(const scene_tree *tree, uint32_t index);

void tree_set_open(scene_tree *tree, uint32_t index, bool is_open);

// Opens its ancestors.
void tree_reveal(scene_tree *tree, uint32_t index);

// Lists the nodes whose labels or extras hold the text, in any case, and their ancestors. "" ends
// the search.
void tree_search(scene_tree *tree, const char *text);

// Sets or clears a flag of all the objects of a node and its descendants.
void tree_mark(const scene_tree *tree, uint32_t index, object_marks *marks, uint8_t flag,
               bool is_set);

// Renews NODE_HAS_SHOWN and NODE_HAS_HIDDEN.
void tree_note_hidden(scene_tree *tree, const object_marks *marks);

#endif
