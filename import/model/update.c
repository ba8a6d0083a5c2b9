#include "model/update.h"

#include "base/message.h"
#include "model/deformer.h"
#include "model/layout.h"
#include "model/light.h"
#include "model/material.h"
#include "model/node.h"
#include "model/pose.h"
#include "model/values.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// ---- Instances ----------------------------------------------------------------------------------

// All moves of a call are listed and then made together, so that a failure makes none.
static bool begin_moves(model_resources *shared, uint32_t most)
{
    shared->move_count = 0;
    if (most <= shared->move_capacity)
        return true;
    import_arena_free(&shared->move_memory);
    shared->moving = import_arena_alloc(&shared->move_memory, most, sizeof *shared->moving);
    shared->transforms = import_arena_alloc(&shared->move_memory, most, sizeof *shared->transforms);
    shared->move_capacity = shared->moving && shared->transforms ? most : 0;
    return shared->move_capacity > 0;
}

static inline void list_instance(model_resources *shared, culet_instance instance,
                                 const culet_transform *transform)
{
    if (CULET_IS_NULL(instance))
        return;
    shared->moving[shared->move_count] = instance;
    shared->transforms[shared->move_count++] = *transform;
}

static inline void list_object(const culet_placement *placement, const model_node *node,
                               uint32_t copy, const model_affine *offset)
{
    culet_transform transform = model_instance_transform(&placement->layout, node, copy, offset);
    uint32_t parts = node->mesh->primitive_count, first = node->first_instance + copy * parts;
    for (uint32_t i = first; i < first + parts; i++)
        list_instance(placement->shared, placement->instances[i], &transform);
}

static void list_node(const culet_placement *placement, const model_node *node)
{
    for (uint32_t copy = 0; copy < node->object_count; copy++)
        list_object(placement, node, copy,
                    model_offset_of(&placement->layout, node->first_object + copy));
}

static void list_posed_nodes(const culet_placement *placement)
{
    const model_pose *pose = placement->layout.pose;
    const model_node *nodes = placement->model->nodes;
    for (uint32_t i = 0; i < pose->moved_count; i++)
        for (uint32_t node = pose->moved[i]; node < nodes[pose->moved[i]].end; node++)
            if (!model_is_skinned(&nodes[node]))
                list_node(placement, &nodes[node]);
    for (const model_deformer *d = placement->model->last_deformer; d; d = d->previous)
        if (d->skin &&
            (model_deformation_of(pose, d)->has_new_joints || model_has_moved(pose, d->node)))
            list_node(placement, d->node);
}

static culet_result send_moves(const model_resources *shared)
{
    if (shared->move_count == 0)
        return CULET_OK;
    return culet_instances_move(shared->renderer, shared->moving, shared->transforms,
                                shared->move_count);
}

static bool make_moves(const culet_placement *placement)
{
    model_resources *shared = placement->shared;
    culet_result result = send_moves(shared);
    if (result != CULET_ERROR_HANDLE)
        return result == CULET_OK;
    uint32_t count = shared->move_count;
    model_forget_destroyed(shared->renderer, placement->instances, placement->instance_count);
    model_forget_destroyed(shared->renderer, shared->moving, count);
    shared->move_count = 0;
    for (uint32_t i = 0; i < count; i++)
        list_instance(shared, shared->moving[i], &shared->transforms[i]);
    return send_moves(shared) == CULET_OK;
}

// ---- Lights and materials -----------------------------------------------------------------------

// Sends all, or only those that the latest pose changed.
static bool send_lights(const culet_placement *placement, bool all)
{
    const culet_model *model = placement->model;
    const model_pose *pose = placement->layout.pose;
    for (uint32_t i = 0; i < placement->light_count; i++) {
        const model_light *light = &model->lights[i];
        if (!all && !model_has_moved(pose, &model->nodes[light->node]) &&
            !model_has_new_numbers(pose, light->values))
            continue;
        culet_light_desc desc = model_posed_light(&placement->layout, i);
        desc.world = placement->world;
        if (culet_light_update(placement->shared->renderer, placement->lights[i], &desc) !=
            CULET_OK)
            return false;
    }
    return true;
}

culet_result model_send_material(culet_placement *placement, const model_material *material,
                                 culet_error *error)
{
    const model_resources *shared = placement->shared;
    culet_material *own = &placement->materials[material->animated_index];
    culet_material_desc desc = model_posed_material(placement->layout.pose, material);
    model_add_textures(shared, material, &desc);
    bool is_new = CULET_IS_NULL(*own);
    if (is_new)
        *own = culet_material_create(shared->renderer, &desc);
    bool is_sent = is_new ? !CULET_IS_NULL(*own)
                          : culet_material_update(shared->renderer, *own, &desc) == CULET_OK;
    return is_sent ? CULET_OK : model_pass_on_error(shared, error);
}

// ---- Posing -------------------------------------------------------------------------------------

// Gives the renderer what the latest pose has changed.
static culet_result send_pose(culet_placement *placement, culet_error *error)
{
    const culet_model *model = placement->model;
    const model_pose *pose = placement->layout.pose;
    model_resources *shared = placement->shared;
    if (!begin_moves(shared, model->movable_instance_count))
        return model_out_of_memory(model, error);
    for (const model_material *m = model->last_animated_material; m; m = m->previous_animated) {
        culet_result result = model_has_new_numbers(pose, m->values)
                                  ? model_send_material(placement, m, error)
                                  : CULET_OK;
        if (result != CULET_OK)
            return result;
    }
    list_posed_nodes(placement);
    if (model_pose_meshes(shared->renderer, pose, true, placement->meshes, false) &&
        send_lights(placement, false) && make_moves(placement))
        return CULET_OK;
    return model_pass_on_error(shared, error);
}

// `placement` is the one that has this pose, or NULL.
static culet_result change_pose(model_pose *pose, culet_placement *placement, int32_t animation,
                                double seconds, culet_error *error)
{
    const culet_model *model = pose->model;
    if (isnan(seconds))
        return import_report(error, CULET_ERROR_ARGUMENT, model->path, "", "the time is NaN");
    if (animation < CULET_ANIMATION_NONE || animation >= (int64_t)model->info.animations) {
        char cause[80];
        snprintf(cause, sizeof cause, "there is no animation %" PRId32 "; the file has %" PRIu32,
                 animation, model->info.animations);
        return import_report(error, CULET_ERROR_ARGUMENT, model->path, "", cause);
    }

    const model_pose before = *pose;
    if (!model_take_pose(pose, animation, seconds))
        return model_out_of_memory(model, error);
    culet_result result = placement ? send_pose(placement, error) : CULET_OK;
    if (result != CULET_OK) {
        model_take_pose(pose, before.animation, before.seconds);
        send_pose(placement, NULL);
    }
    return result;
}

static culet_result refuse(culet_error *error, const char *cause)
{
    return import_report(error, CULET_ERROR_ARGUMENT, "", "", cause);
}

culet_result culet_model_pose(culet_model *model, int32_t animation, double seconds,
                              culet_error *error)
{
    if (!model)
        return refuse(error, "there is no model to pose");
    return change_pose(&model->pose, model->attachment, animation, seconds, error);
}

culet_result culet_placement_pose(culet_placement *placement, int32_t animation, double seconds,
                                  culet_error *error)
{
    if (!placement)
        return refuse(error, "there is no placement to pose");
    return change_pose(placement->layout.pose, placement, animation, seconds, error);
}

// ---- Moving -------------------------------------------------------------------------------------

culet_result model_check_transform(const culet_model *model, const culet_model_transform *transform,
                                   culet_error *error)
{
    model_affine affine = model_affine_from_transform(transform);
    if (model_affine_fits_floats(&affine))
        return CULET_OK;
    return import_report(error, CULET_ERROR_ARGUMENT, model->path, "",
                         "a transform is not finite, or is too large for floats");
}

void model_set_transform(model_layout *layout, const culet_model_transform *transform)
{
    layout->transform = model_affine_from_transform(transform);
    layout->has_transform = false;
    for (int i = 0; i < 9; i++)
        layout->has_transform |= layout->transform.axes[i / 3][i % 3] != (i % 4 == 0) ||
                                 layout->transform.origin[i / 3] != 0;
    layout->edit_count++;
}

culet_result culet_placement_move(culet_placement *placement,
                                  const culet_model_transform *transform, culet_error *error)
{
    if (!placement || !transform)
        return refuse(error, "moving needs a placement and a transform");
    const culet_model *model = placement->model;
    culet_result result = model_check_transform(model, transform, error);
    if (result != CULET_OK)
        return result;
    if (!begin_moves(placement->shared, placement->instance_count))
        return model_out_of_memory(model, error);

    const model_layout before = placement->layout;
    model_set_transform(&placement->layout, transform);
    for (uint32_t i = 0; i < model->object_node_count; i++)
        list_node(placement, &model->nodes[model->object_nodes[i]]);
    if (send_lights(placement, true) && make_moves(placement))
        return CULET_OK;
    result = model_pass_on_error(placement->shared, error);
    placement->layout = before;
    send_lights(placement, true);
    return result;
}

// ---- Offsets ------------------------------------------------------------------------------------

static culet_result check_offsets(const culet_model *model, uint32_t first_object, uint32_t count,
                                  const culet_model_transform *offsets, culet_error *error)
{
    uint64_t last = (uint64_t)first_object + count - 1;
    if (first_object == 0 || last > model->info.objects) {
        char cause[96];
        snprintf(cause, sizeof cause,
                 "there is no object %" PRIu64 "; the model has %" PRIu32 ", numbered from 1",
                 first_object == 0 ? 0 : last, model->info.objects);
        return import_report(error, CULET_ERROR_ARGUMENT, model->path, "", cause);
    }
    culet_result result = CULET_OK;
    for (uint32_t i = 0; offsets && i < count && result == CULET_OK; i++)
        result = model_check_transform(model, &offsets[i], error);
    return result;
}

static bool reserve_offsets(culet_placement *placement, uint32_t first_object, uint32_t count)
{
    const culet_model *model = placement->model;
    model_layout *layout = &placement->layout;
    if (!layout->offsets)
        layout->offsets =
            import_arena_alloc(&placement->memory, model->info.objects, sizeof *layout->offsets);
    uint32_t instances = 0;
    for (uint32_t i = 0; i < count; i++)
        instances += model_find_object(model, first_object + i)->mesh->primitive_count;
    return layout->offsets && begin_moves(placement->shared, instances);
}

culet_result culet_placement_offset(culet_placement *placement, uint32_t first_object,
                                    uint32_t count, const culet_model_transform *offsets,
                                    culet_error *error)
{
    if (!placement)
        return refuse(error, "there is no placement to give offsets to");
    const culet_model *model = placement->model;
    model_layout *layout = &placement->layout;
    culet_result result = check_offsets(model, first_object, count, offsets, error);
    if (result != CULET_OK || (!offsets && !layout->offsets))
        return result;
    if (!reserve_offsets(placement, first_object, count))
        return model_out_of_memory(model, error);

    for (uint32_t i = 0; i < count; i++) {
        const model_node *node = model_find_object(model, first_object + i);
        model_affine offset =
            offsets ? model_affine_from_transform(&offsets[i]) : (model_affine){0};
        list_object(placement, node, first_object + i - node->first_object,
                    offsets ? &offset : NULL);
    }
    if (!make_moves(placement))
        return model_pass_on_error(placement->shared, error);
    for (uint32_t i = 0; i < count; i++)
        layout->offsets[first_object - 1 + i] =
            offsets ? model_affine_from_transform(&offsets[i]) : (model_affine){0};
    layout->edit_count++;
    return CULET_OK;
}
