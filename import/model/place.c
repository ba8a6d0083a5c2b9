// Creates and destroys placements, of which a model's attachment is one.
#include "base/message.h"
#include "model/layout.h"
#include "model/light.h"
#include "model/update.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// ---- Instances ----------------------------------------------------------------------------------

// Enough instances a call to make the call's own cost vanish, and few enough to stay in the cache.
enum { BATCH_SIZE = 4096 };

typedef struct batch {
    culet_instance_desc *descs;
    culet_transform *transforms;
    uint32_t count;
} batch;

static bool flush(culet_placement *to, batch *pending)
{
    if (culet_instances_create(to->shared->renderer, pending->descs, pending->count,
                               to->instances + to->instance_count) != CULET_OK)
        return false;
    to->instance_count += pending->count;
    pending->count = 0;
    return true;
}

static culet_mesh mesh_of(const culet_placement *placement, const model_node *node,
                          uint32_t primitive)
{
    const model_resources *shared = placement->shared;
    const model_deformer *deformer = node->deformer;
    if (!deformer)
        return shared->meshes[shared->rigid_meshes[node->mesh->primitives[primitive].geometry]];
    const culet_mesh *meshes = deformer->is_animated ? placement->meshes : shared->meshes;
    return meshes[deformer->first_mesh + primitive];
}

static bool add_object(culet_placement *to, batch *pending, const model_node *node, uint32_t copy)
{
    culet_transform transform = model_instance_transform(&to->layout, node, copy, NULL);
    for (uint32_t i = 0; i < node->mesh->primitive_count; i++) {
        const model_material *material = &to->model->materials[node->mesh->primitives[i].material];
        pending->transforms[pending->count] = transform;
        pending->descs[pending->count] = (culet_instance_desc){
            .mesh = mesh_of(to, node, i),
            .material = model_placed_material(to, material),
            .position = {transform.position[0], transform.position[1], transform.position[2]},
            .basis = pending->transforms[pending->count].basis,
            .id = to->first_id + (node->first_object - 1 + copy),
            .world = to->world,
        };
        if (++pending->count == BATCH_SIZE && !flush(to, pending))
            return false;
    }
    return true;
}

static bool create_instances(culet_placement *to, batch *pending)
{
    const culet_model *model = to->model;
    for (uint32_t i = 0; i < model->node_count; i++)
        for (uint32_t copy = 0; copy < model->nodes[i].object_count; copy++)
            if (!add_object(to, pending, &model->nodes[i], copy))
                return false;
    return flush(to, pending);
}

// ---- Creating -----------------------------------------------------------------------------------

static bool create_meshes(culet_placement *to, culet_mesh_desc *descs)
{
    culet_renderer *renderer = to->shared->renderer;
    uint32_t count = to->model->animated_mesh_count;
    model_describe_deformed(to->model, true, descs);
    if (count > 0 && culet_meshes_create(renderer, descs, count, to->meshes) != CULET_OK)
        return false;
    to->mesh_count = count;
    return model_pose_meshes(renderer, to->layout.pose, true, to->meshes, true);
}

static bool create_lights(culet_placement *to)
{
    for (; to->light_count < to->model->info.lights; to->light_count++) {
        culet_light_desc desc = model_posed_light(&to->layout, to->light_count);
        desc.world = to->world;
        to->lights[to->light_count] = culet_light_create(to->shared->renderer, &desc);
        if (CULET_IS_NULL(to->lights[to->light_count]))
            return false;
    }
    return true;
}

// Instances come last, as even those that are destroyed again have used their ids.
static culet_result create_all(culet_placement *to, import_arena *scratch, culet_error *error)
{
    const culet_model *model = to->model;
    import_arena *memory = &to->memory;
    to->meshes = import_arena_alloc(memory, model->animated_mesh_count, sizeof *to->meshes);
    to->materials =
        import_arena_alloc(memory, model->animated_material_count, sizeof *to->materials);
    to->lights = import_arena_alloc(memory, model->info.lights, sizeof *to->lights);
    to->instances = import_arena_alloc(memory, model->info.instances, sizeof *to->instances);
    culet_mesh_desc *descs = import_arena_alloc(scratch, model->animated_mesh_count, sizeof *descs);
    uint32_t room = model->info.instances < BATCH_SIZE ? model->info.instances : BATCH_SIZE;
    batch pending = {.descs = import_arena_alloc(scratch, room, sizeof *pending.descs),
                     .transforms = import_arena_alloc(scratch, room, sizeof *pending.transforms)};
    if (!to->meshes || !to->materials || !to->lights || !to->instances || !descs ||
        !pending.descs || !pending.transforms)
        return model_out_of_memory(model, error);

    for (const model_material *m = model->last_animated_material; m; m = m->previous_animated) {
        culet_result result = model_send_material(to, m, error);
        if (result != CULET_OK)
            return result;
    }
    if (create_meshes(to, descs) && create_lights(to) && create_instances(to, &pending))
        return CULET_OK;
    return model_pass_on_error(to->shared, error);
}

static culet_result check_ids(const culet_model *model, uint64_t first_id, culet_error *error)
{
    if (first_id <= UINT32_MAX && first_id + model->info.objects - 1 <= UINT32_MAX)
        return CULET_OK;
    char cause[128];
    snprintf(cause, sizeof cause,
             "the ids of %" PRIu32 " objects from %" PRIu64 " on would pass %" PRIu32
             "; give a lower first_id",
             model->info.objects, first_id, UINT32_MAX);
    return import_report(error, CULET_ERROR_LIMIT, model->path, "", cause);
}

// With NULL `pose`, it has one of its own.
static culet_result place(culet_model *model, culet_renderer *renderer,
                          const culet_placement_desc *desc, model_pose *pose,
                          culet_placement **placement)
{
    uint64_t first_id = desc->first_id ? desc->first_id : (uint64_t)culet_highest_id(renderer) + 1;
    culet_result result = check_ids(model, first_id, desc->error);
    if (result == CULET_OK)
        result = model_check_transform(model, &desc->transform, desc->error);
    if (result != CULET_OK)
        return result;
    culet_placement *created = malloc(sizeof *created);
    if (!created)
        return model_out_of_memory(model, desc->error);
    *created = (culet_placement){
        .model = model,
        .first_id = (uint32_t)first_id,
        .world = desc->world,
        .layout = {.pose = pose ? pose : &created->pose, .boxes = &created->boxes},
        .pose = {.model = model, .animation = CULET_ANIMATION_NONE},
    };
    model_set_transform(&created->layout, &desc->transform);
    result = model_hold_resources(model, renderer, &created->shared, desc->error);
    if (result != CULET_OK) {
        free(created);
        return result;
    }

    import_arena scratch = {0};
    result = create_all(created, &scratch, desc->error);
    import_arena_free(&scratch);
    if (result == CULET_OK)
        *placement = created;
    else
        culet_placement_destroy(created);
    return result;
}

culet_result culet_model_place(culet_model *model, culet_renderer *renderer,
                               const culet_placement_desc *desc, culet_placement **placement)
{
    if (placement)
        *placement = NULL;
    if (!model || !renderer || !placement)
        return import_report(desc ? desc->error : NULL, CULET_ERROR_ARGUMENT, "", "",
                             "placing needs a model, a renderer and a place for the placement");
    return place(model, renderer, desc ? desc : &(culet_placement_desc){0}, NULL, placement);
}

// ---- Destroying ---------------------------------------------------------------------------------

static void destroy_all(culet_placement *from)
{
    culet_renderer *renderer = from->shared->renderer;
    uint32_t count = culet_placement_instances(from, from->instances, from->instance_count);
    if (count > 0)
        culet_instances_destroy(renderer, from->instances, count);
    for (uint32_t i = 0; from->materials && i < from->model->animated_material_count; i++)
        if (!CULET_IS_NULL(from->materials[i]))
            culet_material_destroy(renderer, from->materials[i]);
    if (from->mesh_count > 0)
        culet_meshes_destroy(renderer, from->meshes, from->mesh_count);
    for (uint32_t i = 0; i < from->light_count; i++)
        culet_light_destroy(renderer, from->lights[i]);
}

static void end_placement(culet_placement *placement, bool in_renderer)
{
    if (!placement)
        return;
    culet_model *model = placement->model;
    if (in_renderer)
        destroy_all(placement);
    if (model->attachment == placement)
        model->attachment = NULL;
    model_release_resources(placement->shared, in_renderer);
    import_arena_free(&placement->pose.memory);
    import_arena_free(&placement->boxes.memory);
    import_arena_free(&placement->memory);
    free(placement);
    model_free_if_unused(model);
}

void culet_placement_destroy(culet_placement *placement)
{
    end_placement(placement, true);
}

void culet_placement_abandon(culet_placement *placement)
{
    end_placement(placement, false);
}

void culet_model_destroy(culet_model *model)
{
    if (!model)
        return;
    culet_placement_abandon(model->attachment);
    model->is_destroyed = true;
    model_free_if_unused(model);
}

// ---- Attaching ----------------------------------------------------------------------------------

culet_result culet_model_attach(culet_model *model, culet_renderer *renderer, culet_error *error)
{
    if (!model || !renderer)
        return import_report(error, CULET_ERROR_ARGUMENT, "", "",
                             "attaching needs a model and a renderer");
    if (model->attachment)
        return import_report(error, CULET_ERROR_ARGUMENT, model->path, "",
                             "the model is already attached; detach it first");
    culet_placement_desc desc = {.first_id = 1, .error = error};
    return place(model, renderer, &desc, &model->pose, &model->attachment);
}

culet_placement *culet_model_attachment(const culet_model *model)
{
    return model ? model->attachment : NULL;
}

void culet_model_detach(culet_model *model)
{
    culet_placement_destroy(culet_model_attachment(model));
}
