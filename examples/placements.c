// Loads a model once, places a row of it in different poses, and hides a part of the first.
#include "common.h"

#include <culet/culet_import.h>

enum { COUNT = 500, CAPACITY = 256 };

static void print_children(const culet_model *model, uint32_t index)
{
    culet_model_node parent, child;
    culet_model_get_node(model, index, &parent);
    for (uint32_t i = index + 1; i <= index + parent.descendants; i += 1 + child.descendants) {
        culet_model_get_node(model, i, &child);
        printf("%s holds %s\n", parent.name, child.name);
    }
}

static void hide_node(culet_renderer *r, const culet_placement *placement, uint32_t node)
{
    culet_instance instances[CAPACITY];
    uint32_t count = culet_placement_node_instances(placement, node, instances, CAPACITY);
    culet_instances_hide(r, instances, count < CAPACITY ? count : CAPACITY, true);
}

int main(int argument_count, char **arguments)
{
    const char *path = argument_count > 1 ? arguments[1] : "examples/pyramid.obj";
    culet_renderer *r;
    if (culet_renderer_create(&(culet_renderer_desc){.logger.write = exit_on_error}, &r) !=
        CULET_OK)
        return 1;

    culet_error error;
    culet_model *model;
    if (culet_model_load(&(culet_model_desc){.path = path, .error = &error}, &model) != CULET_OK)
        exit_on_error(NULL, CULET_LOG_ERROR, error.message);
    culet_placement *row[COUNT];
    for (int i = 0; i < COUNT; i++) {
        culet_placement_desc desc = {.transform.position = {130.0 * i, 0, 0}};
        culet_model_place(model, r, &desc, &row[i]);
        culet_placement_pose(row[i], CULET_ANIMATION_ALL, 0.01 * i, NULL);
    }

    if (culet_model_get_info(model).nodes > 0)
        print_children(model, 0);
    hide_node(r, row[0], 0);
    uint32_t objects = culet_model_get_info(model).objects, last_id = culet_highest_id(r);
    printf("%d placements have the ids 1 to %u\n", COUNT, last_id);

    culet_model_destroy(model); // the last placement frees it
    for (int i = 0; i < COUNT; i++)
        culet_placement_destroy(row[i]);
    culet_renderer_destroy(r);
    return last_id != COUNT * objects;
}
