#include "model/pose.h"

#include "model/animation.h"
#include "model/deformer.h"
#include "model/values.h"

#include <string.h>

static void *copy_of(model_pose *pose, const void *items, size_t count, size_t size)
{
    void *copy = import_arena_alloc(&pose->memory, count, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static bool begin_nodes(model_pose *pose)
{
    const culet_model *model = pose->model;
    import_arena *memory = &pose->memory;
    pose->locals = import_arena_alloc(memory, model->animated_node_count, sizeof *pose->locals);
    pose->moved = import_arena_alloc(memory, model->animated_node_count, sizeof *pose->moved);
    pose->nodes = import_arena_alloc(memory, model->movable_node_count, sizeof *pose->nodes);
    if (!pose->locals || !pose->moved || !pose->nodes)
        return false;
    uint32_t covered = 0;
    for (uint32_t i = 0; i < model->animated_node_count; i++) {
        const model_animated_node *animated = &model->animated_nodes[i];
        const model_node *root = &model->nodes[animated->node];
        pose->locals[i] = (model_posed_local){animated->rest, root->local, root->is_invisible};
        for (covered = covered > animated->node ? covered : animated->node; covered < root->end;
             covered++) {
            const model_node *node = &model->nodes[covered];
            pose->nodes[node->movable - 1] = (model_posed_node){node->world, node->is_hidden, 0};
        }
    }
    return true;
}

static bool begin_values(model_pose *pose)
{
    const culet_model *model = pose->model;
    pose->values =
        import_arena_alloc(&pose->memory, model->animated_values_count, sizeof *pose->values);
    for (const model_values *v = model->last_animated_values; pose->values && v; v = v->previous) {
        pose->values[v->index].numbers = copy_of(pose, v->rest, v->count, sizeof *v->rest);
        if (!pose->values[v->index].numbers)
            return false;
    }
    return pose->values != NULL;
}

static bool begin_deformations(model_pose *pose)
{
    const culet_model *model = pose->model;
    pose->deformations =
        import_arena_alloc(&pose->memory, model->deformer_count, sizeof *pose->deformations);
    for (const model_deformer *d = model->last_deformer; pose->deformations && d; d = d->previous) {
        if (!d->is_animated)
            continue;
        const model_mesh *mesh = d->node->mesh;
        model_deformation *to = &pose->deformations[d->index];
        to->frame = d->rest.frame;
        to->weights = copy_of(pose, d->rest.weights, mesh->target_count, sizeof(float));
        to->joints =
            d->skin ? copy_of(pose, d->rest.joints, mesh->joint_count, 12 * sizeof(float)) : NULL;
        if (!to->weights || (d->skin && !to->joints))
            return false;
    }
    return pose->deformations != NULL;
}

bool model_take_pose(model_pose *pose, int32_t animation, double seconds)
{
    if (pose->count == 0 &&
        !(begin_nodes(pose) && begin_values(pose) && begin_deformations(pose))) {
        import_arena_free(&pose->memory);
        return false;
    }
    pose->count++;
    pose->animation = animation;
    pose->seconds = seconds;
    model_play(pose->model, animation, seconds);
    model_update_nodes(pose);
    model_update_values(pose);
    model_update_deformers(pose);
    return true;
}
