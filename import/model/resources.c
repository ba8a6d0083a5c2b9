#include "model/resources.h"

#include "base/message.h"
#include "model/deformer.h"
#include "model/mesh.h"

#include <stdlib.h>

culet_result model_out_of_memory(const culet_model *model, culet_error *error)
{
    return import_report(error, CULET_ERROR_MEMORY, model->path, "", "out of memory");
}

culet_result model_pass_on_error(const model_resources *resources, culet_error *error)
{
    const culet_error *cause = culet_last_error(resources->renderer);
    return import_report(error, cause->code, resources->model->path, "", cause->message);
}

// ---- Meshes -------------------------------------------------------------------------------------

void model_describe_deformed(const culet_model *model, bool animated, culet_mesh_desc *descs)
{
    for (const model_deformer *d = model->last_deformer; d; d = d->previous)
        for (uint32_t i = 0; d->is_animated == animated && i < d->node->mesh->primitive_count; i++)
            descs[d->first_mesh + i] = model_geometry_of(model, d->node->mesh, i)->desc;
}

static bool pose_primitives(culet_renderer *renderer, const model_pose *pose,
                            const model_deformer *deformer, const culet_mesh *meshes, bool all)
{
    const model_mesh *mesh = deformer->node->mesh;
    const model_deformation *deformation = model_deformation_of(pose, deformer);
    const float *joints = all || deformation->has_new_joints ? deformation->joints : NULL;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const culet_mesh_desc *desc = &model_geometry_of(pose->model, mesh, i)->desc;
        bool morphs = desc->target_count > 0 && (all || deformation->has_new_weights);
        const float *weights = morphs ? deformation->weights : NULL;
        if ((joints || weights) &&
            culet_mesh_pose(renderer, meshes[i], joints, weights) != CULET_OK)
            return false;
        joints = joints ? joints + 12 * (size_t)desc->joint_count : NULL;
    }
    return true;
}

bool model_pose_meshes(culet_renderer *renderer, const model_pose *pose, bool animated,
                       const culet_mesh *meshes, bool all)
{
    for (const model_deformer *d = pose->model->last_deformer; d; d = d->previous)
        if (d->is_animated == animated &&
            !pose_primitives(renderer, pose, d, meshes + d->first_mesh, all))
            return false;
    return true;
}

static bool create_meshes(model_resources *to, culet_mesh_desc *descs)
{
    const culet_model *model = to->model;
    model_describe_deformed(model, false, descs);
    uint32_t count = model->posed_mesh_count - model->animated_mesh_count;
    for (uint32_t i = 0; i < model->geometry_count; i++)
        if (model->geometries[i].is_rigid) {
            to->rigid_meshes[i] = count;
            descs[count++] = model_rigid_desc(&model->geometries[i]);
        }
    if (culet_meshes_create(to->renderer, descs, count, to->meshes) != CULET_OK)
        return false;
    to->mesh_count = count;
    return model_pose_meshes(to->renderer, &model->pose, false, to->meshes, true);
}

// ---- Textures and materials ---------------------------------------------------------------------

culet_texture model_create_texture(culet_renderer *renderer, const model_image *image, bool linear)
{
    culet_texture_desc desc = {.label = image->name,
                               .width = image->width,
                               .height = image->height,
                               .pixels = image->pixels,
                               .linear = linear};
    return culet_texture_create(renderer, &desc);
}

static bool create_textures(model_resources *to)
{
    const culet_model *model = to->model;
    for (; to->texture_count < model->info.textures; to->texture_count++) {
        const model_texture *texture = &model->textures[to->texture_count];
        to->textures[to->texture_count] =
            model_create_texture(to->renderer, &model->images[texture->image], texture->linear);
        if (CULET_IS_NULL(to->textures[to->texture_count]))
            return false;
    }
    return true;
}

void model_add_textures(const model_resources *resources, const model_material *material,
                        culet_material_desc *desc)
{
    for (int kind = 0; kind < CULET_MAP_COUNT; kind++)
        if (material->textures[kind] != MODEL_NONE)
            desc->maps[kind].texture = resources->textures[material->textures[kind]];
}

static bool create_materials(model_resources *to, culet_material_desc *descs)
{
    const culet_model *model = to->model;
    for (uint32_t i = 0; i < model->material_count; i++) {
        descs[i] = model->materials[i].desc;
        model_add_textures(to, &model->materials[i], &descs[i]);
    }
    if (culet_materials_create(to->renderer, descs, model->material_count, to->materials) !=
        CULET_OK)
        return false;
    to->material_count = model->material_count;
    return true;
}

// ---- Holding ------------------------------------------------------------------------------------

static culet_result create_all(model_resources *to, culet_error *error)
{
    const culet_model *model = to->model;
    size_t most_meshes = (size_t)model->posed_mesh_count + model->geometry_count;
    to->meshes = import_arena_alloc(&to->memory, most_meshes, sizeof *to->meshes);
    to->rigid_meshes =
        import_arena_alloc(&to->memory, model->geometry_count, sizeof *to->rigid_meshes);
    to->textures = import_arena_alloc(&to->memory, model->info.textures, sizeof *to->textures);
    to->materials = import_arena_alloc(&to->memory, model->material_count, sizeof *to->materials);

    import_arena scratch = {0};
    culet_mesh_desc *meshes = import_arena_alloc(&scratch, most_meshes, sizeof *meshes);
    culet_material_desc *materials =
        import_arena_alloc(&scratch, model->material_count, sizeof *materials);
    culet_result result = CULET_OK;
    if (!to->meshes || !to->rigid_meshes || !to->textures || !to->materials || !meshes ||
        !materials)
        result = model_out_of_memory(model, error);
    else if (!create_meshes(to, meshes) || !create_textures(to) || !create_materials(to, materials))
        result = model_pass_on_error(to, error);
    import_arena_free(&scratch);
    return result;
}

culet_result model_hold_resources(culet_model *model, culet_renderer *renderer,
                                  model_resources **resources, culet_error *error)
{
    for (*resources = model->resources; *resources; *resources = (*resources)->next)
        if ((*resources)->renderer == renderer) {
            (*resources)->user_count++;
            return CULET_OK;
        }
    model_resources *created = malloc(sizeof *created);
    if (!created)
        return model_out_of_memory(model, error);
    *created = (model_resources){
        .model = model, .renderer = renderer, .next = model->resources, .user_count = 1};
    model->resources = created;
    culet_result result = create_all(created, error);
    if (result == CULET_OK)
        *resources = created;
    else
        model_release_resources(created, true);
    return result;
}

static void destroy_all(const model_resources *from)
{
    if (from->material_count > 0)
        culet_materials_destroy(from->renderer, from->materials, from->material_count);
    if (from->mesh_count > 0)
        culet_meshes_destroy(from->renderer, from->meshes, from->mesh_count);
    for (uint32_t i = 0; i < from->texture_count; i++)
        culet_texture_destroy(from->renderer, from->textures[i]);
}

void model_release_resources(model_resources *resources, bool from_renderer)
{
    if (--resources->user_count > 0)
        return;
    if (from_renderer)
        destroy_all(resources);
    model_resources **link = &resources->model->resources;
    while (*link != resources)
        link = &(*link)->next;
    *link = resources->next;
    import_arena_free(&resources->move_memory);
    import_arena_free(&resources->memory);
    free(resources);
}
