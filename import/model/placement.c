#include "model/placement.h"

#include "model/bounds.h"
#include "model/camera.h"
#include "model/material.h"
#include "model/node.h"
#include "model/tree.h"

culet_placement_info culet_placement_get_info(const culet_placement *placement)
{
    if (!placement)
        return (culet_placement_info){.animation = CULET_ANIMATION_NONE};
    const model_layout *layout = &placement->layout;
    return (culet_placement_info){.model = placement->model,
                                  .transform = model_affine_to_transform(&layout->transform),
                                  .first_id = placement->first_id,
                                  .world = placement->world,
                                  .animation = layout->pose->animation,
                                  .seconds = layout->pose->seconds};
}

// ---- Ids ----------------------------------------------------------------------------------------

// An object that draws nothing has no instance to hold its id, so a later placement may have it.
uint32_t culet_placement_object(const culet_placement *placement, uint32_t id)
{
    if (!placement || id < placement->first_id)
        return 0;
    uint32_t object = id - placement->first_id + 1;
    const model_node *node = model_find_object(placement->model, object);
    return node && node->mesh->primitive_count > 0 ? object : 0;
}

uint32_t culet_placement_id(const culet_placement *placement, uint32_t object)
{
    bool exists = placement && object > 0 && object <= placement->model->info.objects;
    return exists ? placement->first_id + (object - 1) : 0;
}

// ---- Instances and materials --------------------------------------------------------------------

void model_forget_destroyed(culet_renderer *renderer, culet_instance *instances, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!culet_instance_exists(renderer, instances[i]))
            instances[i] = (culet_instance){0};
}

// Adds a run of instances to the `count` that are listed, and returns the new count.
static uint32_t list_run(const culet_placement *placement, uint32_t first, uint32_t end,
                         culet_instance *instances, uint32_t capacity, uint32_t count)
{
    model_forget_destroyed(placement->shared->renderer, placement->instances + first, end - first);
    for (uint32_t i = first; i < end; i++) {
        if (CULET_IS_NULL(placement->instances[i]))
            continue;
        if (instances && count < capacity)
            instances[count] = placement->instances[i];
        count++;
    }
    return count;
}

uint32_t culet_placement_instances(const culet_placement *placement, culet_instance *instances,
                                   uint32_t capacity)
{
    return placement ? list_run(placement, 0, placement->instance_count, instances, capacity, 0)
                     : 0;
}

uint32_t culet_placement_node_instances(const culet_placement *placement, uint32_t node,
                                        culet_instance *instances, uint32_t capacity)
{
    if (!placement || node >= placement->model->node_count)
        return 0;
    const model_node *root = &placement->model->nodes[node];
    return list_run(placement, root->first_instance,
                    model_first_instance(placement->model, root->end), instances, capacity, 0);
}

uint32_t culet_placement_object_instances(const culet_placement *placement, uint32_t first_object,
                                          uint32_t count, culet_instance *instances,
                                          uint32_t capacity)
{
    uint32_t listed = 0;
    for (uint32_t i = 0; placement && i < count; i++) {
        const model_node *node = model_find_object(placement->model, first_object + i);
        if (!node)
            break;
        uint32_t parts = node->mesh->primitive_count;
        uint32_t first = node->first_instance + (first_object + i - node->first_object) * parts;
        listed = list_run(placement, first, first + parts, instances, capacity, listed);
    }
    return listed;
}

uint32_t culet_model_object_instances(const culet_model *model, uint32_t object,
                                      culet_instance *instances, uint32_t capacity)
{
    return culet_placement_object_instances(culet_model_attachment(model), object, 1, instances,
                                            capacity);
}

culet_material model_placed_material(const culet_placement *placement,
                                     const model_material *material)
{
    return material->values ? placement->materials[material->animated_index]
                            : placement->shared->materials[material - placement->model->materials];
}

culet_material culet_placement_material(const culet_placement *placement, uint32_t material)
{
    const model_material *found =
        placement ? model_find_material(placement->model, material) : NULL;
    return found ? model_placed_material(placement, found) : (culet_material){0};
}

// ---- The tree -----------------------------------------------------------------------------------

bool culet_placement_get_node(const culet_placement *placement, uint32_t index,
                              culet_model_node *node)
{
    return placement && model_get_node(&placement->layout, index, node);
}

bool culet_placement_get_camera(const culet_placement *placement, uint32_t index,
                                culet_model_camera *camera)
{
    return placement && model_get_camera(&placement->layout, index, camera);
}

bool culet_placement_get_bounds(const culet_placement *placement, double min[3], double max[3])
{
    return placement && model_get_bounds(&placement->layout, min, max);
}

bool culet_placement_get_node_bounds(const culet_placement *placement, uint32_t node, double min[3],
                                     double max[3])
{
    return placement && model_get_node_bounds(&placement->layout, node, min, max);
}

bool culet_placement_get_object_bounds(const culet_placement *placement, uint32_t object,
                                       double min[3], double max[3])
{
    return placement && model_get_object_bounds(&placement->layout, object, min, max);
}

bool culet_placement_get_vertices(const culet_placement *placement, uint32_t object,
                                  uint32_t primitive, float *positions,
                                  culet_model_transform *world)
{
    return placement && world &&
           model_get_vertices(&placement->layout, object, primitive, positions, world);
}
