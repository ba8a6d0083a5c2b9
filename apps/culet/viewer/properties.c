#include "properties.h"

#include "box.h"

#include <jansson.h>
#include <stdlib.h>

// Objects within objects get keys such as "Pset.Height". Deeper ones are shown as JSON.
enum { DEEPEST_KEY = 6 };

static void add_json(text_page *page, const char *key, json_t *value, int depth)
{
    if (json_object_size(value) > 0 && depth < DEEPEST_KEY) {
        const char *name;
        json_t *member;
        json_object_foreach(value, name, member)
        {
            char path[512];
            snprintf(path, sizeof path, "%s%s%s", depth > 0 ? key : "", depth > 0 ? "." : "", name);
            add_json(page, path, member, depth + 1);
        }
    } else if (json_is_string(value)) {
        page_add(page, key, "%s", json_string_value(value));
    } else if (!page->is_full) {
        char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        page_add(page, key, "%s", text ? text : "");
        free(text);
    }
}

static void add_extras(text_page *page, const char *extras)
{
    json_t *value = extras ? json_loads(extras, JSON_DECODE_ANY, NULL) : NULL;
    if (value)
        add_json(page, "extras", value, 0);
    else if (extras)
        page_add(page, "extras", "%s", extras);
    json_decref(value);
}

static void add_mesh(text_page *page, const tree_node *node)
{
    culet_model_mesh mesh;
    if (!node->model || !culet_model_get_mesh(node->model, node->mesh, &mesh))
        return;
    if (*mesh.name)
        page_add(page, "mesh", "%s", mesh.name);
    page_add(page, "triangles", "%s", grouped(mesh.triangles).text);
    uint32_t last = CULET_MODEL_NONE;
    culet_model_primitive primitive;
    for (uint32_t i = 0; culet_model_get_primitive(node->model, node->mesh, i, &primitive); i++) {
        culet_model_material material;
        if (primitive.material != last &&
            culet_model_get_material(node->model, primitive.material, &material) && *material.name)
            page_add(page, "material", "%s", material.name);
        last = primitive.material;
    }
    add_extras(page, mesh.extras);
}

void list_properties(text_page *page, const scene_tree *tree, const object_marks *marks,
                     uint32_t index)
{
    tree_node node = tree_get(tree, index);
    char spare[32];
    page_add(page, "", "%s", tree_label(&node, spare));
    add_extras(page, node.extras);
    uint32_t count = marks_count(marks, CULET_SELECTED);
    if (count != 1)
        page_add(page, "selected", "%s objects", grouped(count).text);
    for (uint32_t object = 1; count == 1 && object <= marks->count; object++)
        if (marks->flags[object] & CULET_SELECTED)
            page_add(page, "object", "%u", object);
    scene_contents box;
    if (node.model && marks_bounds(marks, CULET_SELECTED, true, &box)) {
        vec3 size = box_size(&box);
        page_add(page, "size", "%.4g × %.4g × %.4g", size.x, size.y, size.z);
    }
    add_mesh(page, &node);
}
