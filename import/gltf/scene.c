#include "gltf/scene.h"

#include "gltf/extension.h"
#include "model/choice.h"

#include <inttypes.h>

// ---- The scene ----------------------------------------------------------------------------------

bool gltf_choose_scene(gltf_reader *reader, const char *wanted)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    uint32_t count = model->info.scenes = gltf_count(doc, "scenes");
    model->scene_names = (const char **)gltf_keep(doc, count, sizeof *model->scene_names);
    for (uint32_t i = 0; i < count && !doc->failed; i++)
        model->scene_names[i] = gltf_text(doc, gltf_item(doc, "scenes", i), "name");
    if (doc->failed)
        return false;

    uint32_t scene = wanted ? GLTF_NONE : gltf_link(doc, doc->root, "scene", "scenes");
    import_failure failure;
    if (!model_choose("scene", model->scene_names, count, wanted, &scene, &failure))
        return gltf_fail_with(doc, NULL, NULL, &failure);
    model->info.scene = scene == GLTF_NONE ? 0 : scene;
    reader->scene = count > 0 ? gltf_item(doc, "scenes", model->info.scene) : NULL;
    gltf_omit_extensions(reader, reader->scene, AFFECTS_COLOR);
    return !doc->failed;
}

// ---- Its nodes ----------------------------------------------------------------------------------

// Indices in the file, or GLTF_NONE.
typedef struct node_links {
    uint32_t parent, first_child, next_sibling;
    bool in_scene, has_root;
} node_links;

static void link_children(gltf_document *doc, node_links *tree, uint32_t parent)
{
    json_t *children = gltf_array(doc, gltf_item(doc, "nodes", parent), "children");
    for (size_t i = json_array_size(children); i-- > 0;) {
        uint32_t child = gltf_link_at(doc, children, i, "nodes");
        if (child == GLTF_NONE)
            return;
        if (tree[child].parent == GLTF_NONE) {
            tree[child].parent = parent;
            tree[child].next_sibling = tree[parent].first_child;
            tree[parent].first_child = child;
        } else if (tree[child].parent != parent) {
            gltf_fail(doc, children, NULL,
                      "nodes[%" PRIu32 "] has two parents: it is a child of nodes[%" PRIu32 "] too",
                      child, tree[child].parent);
        }
    }
}

// The node after `at`, depth first within its tree.
static uint32_t next_in_tree(const node_links *tree, uint32_t at)
{
    if (tree[at].first_child != GLTF_NONE)
        return tree[at].first_child;
    while (tree[at].next_sibling == GLTF_NONE && tree[at].parent != GLTF_NONE)
        at = tree[at].parent;
    return tree[at].next_sibling;
}

static void refuse_cycles(gltf_document *doc, node_links *tree, uint32_t count)
{
    for (uint32_t root = 0; root < count; root++)
        if (tree[root].parent == GLTF_NONE)
            for (uint32_t at = root; at != GLTF_NONE; at = next_in_tree(tree, at))
                tree[at].has_root = true;

    for (uint32_t i = 0; i < count && !doc->failed; i++) {
        if (tree[i].has_root)
            continue;
        uint32_t in_cycle = i;
        for (uint32_t step = 0; step < count; step++)
            in_cycle = tree[in_cycle].parent;
        gltf_fail(doc, gltf_item(doc, "nodes", in_cycle), "children",
                  "the nodes form a cycle: this one is its own descendant");
    }
}

static node_links *read_tree(gltf_document *doc, uint32_t count)
{
    node_links *tree = gltf_scratch(doc, count, sizeof *tree);
    if (!tree)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        tree[i] =
            (node_links){.parent = GLTF_NONE, .first_child = GLTF_NONE, .next_sibling = GLTF_NONE};
    for (uint32_t i = 0; i < count && !doc->failed; i++)
        link_children(doc, tree, i);
    refuse_cycles(doc, tree, count);
    return doc->failed ? NULL : tree;
}

static void place_tree(gltf_reader *reader, const node_links *tree, uint32_t root)
{
    for (uint32_t at = root; at != GLTF_NONE; at = next_in_tree(tree, at)) {
        uint32_t place = reader->model->node_count++;
        reader->node_places[at] = place;
        reader->node_indices[place] = at;
        reader->node_parents[at] = tree[at].parent;
    }
}

// Makes a root of each listed node that has no listed ancestor. Viewers walk down from the scene,
// so what lies above such a node does not move it.
static void cut_above_scene(node_links *tree, uint32_t count)
{
    for (uint32_t root = 0; root < count; root++)
        if (tree[root].parent == GLTF_NONE)
            for (uint32_t at = next_in_tree(tree, root); at != GLTF_NONE;
                 at = next_in_tree(tree, at))
                tree[at].in_scene |= tree[tree[at].parent].in_scene;

    for (uint32_t i = 0; i < count; i++)
        for (uint32_t *link = &tree[i].first_child; !tree[i].in_scene && *link != GLTF_NONE;) {
            node_links *child = &tree[*link];
            if (child->in_scene) {
                *link = child->next_sibling;
                child->parent = child->next_sibling = GLTF_NONE;
            } else {
                link = &child->next_sibling;
            }
        }
}

// Gives each shown node its place. Some exporters list children in the scene, beside their
// ancestors or without them; each is shown once.
static void place_shown_nodes(gltf_reader *reader, node_links *tree, uint32_t count)
{
    gltf_document *doc = reader->doc;
    for (uint32_t i = 0; i < count; i++) {
        reader->node_places[i] = GLTF_NONE;
        tree[i].in_scene = !reader->scene;
    }
    json_t *listed = gltf_array(doc, reader->scene, "nodes");
    for (size_t i = 0; i < json_array_size(listed); i++) {
        uint32_t node = gltf_link_at(doc, listed, i, "nodes");
        if (node != GLTF_NONE)
            tree[node].in_scene = true;
    }
    cut_above_scene(tree, count);
    for (uint32_t root = 0; root < count; root++)
        if (tree[root].in_scene && tree[root].parent == GLTF_NONE)
            place_tree(reader, tree, root);
    reader->shown_count = reader->model->node_count;
}

static void place_joints(gltf_reader *reader, const node_links *tree, json_t *joints)
{
    for (size_t i = 0; i < json_array_size(joints); i++) {
        uint32_t node = gltf_link_at(reader->doc, joints, i, "nodes");
        if (node == GLTF_NONE || reader->node_places[node] != GLTF_NONE)
            continue;
        while (tree[node].parent != GLTF_NONE)
            node = tree[node].parent;
        place_tree(reader, tree, node);
    }
}

// Some exporters leave a skeleton out of the scene that its mesh is in.
static void add_skeletons(gltf_reader *reader, const node_links *tree, uint32_t count)
{
    gltf_document *doc = reader->doc;
    bool *is_added = gltf_scratch(doc, gltf_count(doc, "skins"), sizeof *is_added);
    for (uint32_t i = 0; i < count && !doc->failed; i++) {
        uint32_t skin = gltf_link(doc, gltf_shown_node(reader, i), "skin", "skins");
        if (skin == GLTF_NONE || is_added[skin])
            continue;
        is_added[skin] = true;
        place_joints(reader, tree, gltf_array(doc, gltf_item(doc, "skins", skin), "joints"));
    }
}

bool gltf_choose_nodes(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    uint32_t count = gltf_count(doc, "nodes");
    node_links *tree = read_tree(doc, count);
    reader->node_places = gltf_scratch(doc, count, sizeof *reader->node_places);
    reader->node_parents = gltf_scratch(doc, count, sizeof *reader->node_parents);
    reader->node_indices = gltf_scratch(doc, count, sizeof *reader->node_indices);
    if (doc->failed)
        return false;
    place_shown_nodes(reader, tree, count);
    add_skeletons(reader, tree, count);
    return !doc->failed;
}
