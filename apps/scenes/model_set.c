#include "model_set.h"

#include "box.h"
#include "failure.h"

#include <stdlib.h>
#include <string.h>

// ---- Loading ------------------------------------------------------------------------------------

culet_result model_result(culet_result result, culet_error *error)
{
    if (result == CULET_ERROR_OUTSIDE_ROOT)
        failure_append(error, "; to allow it, give --root a folder that holds it");
    // With no device involved yet, a limit is the input's fault.
    return result == CULET_ERROR_LIMIT ? CULET_ERROR_FORMAT : result;
}

static culet_result load_model(placed_model *placed, const scene_desc *desc, bool is_first,
                               culet_error *error)
{
    culet_model_desc wanted = {
        .path = placed->desc.path,
        .root = desc->root,
        .scene = is_first ? desc->file_scene : NULL,
        .variant = is_first ? desc->variant : NULL,
        .error = error,
        .skip_levels = desc->skip_levels,
        .skip_images = desc->skip_images,
        .progress = desc->progress,
    };
    placed->owns_model = true;
    return model_result(culet_model_load(&wanted, &placed->model), error);
}

static uint64_t count_pages(const culet_model *model)
{
    uint64_t pages = 0;
    culet_model_primitive each;
    for (uint32_t mesh = 0; culet_model_get_mesh(model, mesh, &(culet_model_mesh){0}); mesh++)
        for (uint32_t i = 0; culet_model_get_primitive(model, mesh, i, &each); i++)
            if (each.geometry->hierarchy && each.geometry->hierarchy->streams)
                pages += each.geometry->hierarchy->page_count;
    return pages;
}

static culet_result count_in(const placed_model *placed, scene_info *info, culet_error *error)
{
    culet_model_info file = culet_model_get_info(placed->model);
    scene_contents *all = &info->contents;
    if ((uint64_t)all->objects + file.objects > CULET_MAX_INSTANCES ||
        (uint64_t)all->instances + file.instances > CULET_MAX_INSTANCES)
        return fail_with(error, CULET_ERROR_ARGUMENT,
                         "%s: the scene would have more than %s objects or instances",
                         placed->desc.path, grouped(CULET_MAX_INSTANCES).text);
    all->objects += file.objects;
    all->instances += file.instances;
    all->triangles += file.triangles;
    info->lights += file.lights;
    info->animated |= file.animations > 0;
    if (placed->owns_model) {
        all->meshes += file.meshes;
        all->materials += file.materials;
        info->textures += file.textures;
        info->pages += count_pages(placed->model);
    }
    return CULET_OK;
}

culet_result model_set_load(model_set *set, const scene_desc *desc, scene_info *info,
                            culet_error *error)
{
    set->each = calloc((size_t)desc->addition_count + 1, sizeof *set->each);
    if (!set->each)
        return fail_out_of_memory(error);
    for (uint32_t i = 0; i <= desc->addition_count; i++) {
        placed_model *placed = &set->each[set->count++];
        placed->desc = i == 0 ? (scene_addition){.path = desc->name} : desc->additions[i - 1];
        placed->first_id = info->contents.objects + 1;
        for (uint32_t earlier = 0; earlier < i && !placed->model; earlier++)
            if (strcmp(set->each[earlier].desc.path, placed->desc.path) == 0)
                placed->model = set->each[earlier].model;
        if (!placed->model)
            RETURN_IF_FAILED(load_model(placed, desc, i == 0, error));
        RETURN_IF_FAILED(count_in(placed, info, error));
    }
    culet_model_info first = culet_model_get_info(set->each[0].model);
    info->origin = first.generator;
    info->cameras = first.cameras;
    info->animations = first.animations;
    info->file_scenes = first.scenes;
    info->file_scene = first.scene;
    info->variants = first.variants;
    return CULET_OK;
}

void model_set_free(model_set *set)
{
    for (uint32_t i = 1; i < set->count; i++)
        culet_placement_abandon(set->each[i].placement);
    for (uint32_t i = 0; i < set->count; i++)
        if (set->each[i].owns_model)
            culet_model_destroy(set->each[i].model);
    free(set->each);
}

// ---- Placing ------------------------------------------------------------------------------------

culet_result model_set_pose(model_set *set, int32_t animation, double seconds, culet_error *error)
{
    culet_model *first = set->each[0].model;
    RETURN_IF_FAILED(culet_model_pose(first, animation, seconds, error));
    for (uint32_t i = 1; i < set->count && set->each[i].placement; i++) {
        const placed_model *placed = &set->each[i];
        bool follows = placed->model == first || animation == CULET_ANIMATION_NONE;
        RETURN_IF_FAILED(culet_placement_pose(placed->placement,
                                              follows ? animation : CULET_ANIMATION_ALL,
                                              seconds + placed->desc.seconds_ahead, error));
    }
    return CULET_OK;
}

culet_result model_set_attach(model_set *set, culet_renderer *renderer, culet_error *error)
{
    RETURN_IF_FAILED(culet_model_attach(set->each[0].model, renderer, error));
    set->each[0].placement = culet_model_attachment(set->each[0].model);
    for (uint32_t i = 1; i < set->count; i++) {
        placed_model *placed = &set->each[i];
        culet_placement_desc desc = {
            .transform = placed->desc.transform, .first_id = placed->first_id, .error = error};
        RETURN_IF_FAILED(culet_model_place(placed->model, renderer, &desc, &placed->placement));
    }
    return CULET_OK;
}

// ---- Asking -------------------------------------------------------------------------------------

void model_set_measure(const model_set *set, scene_contents *box)
{
    scene_contents one = {0};
    bool has_any = culet_model_get_bounds(set->each[0].model, one.min, one.max);
    box_grow(box, has_any ? &one : &(scene_contents){0}, true);
    for (uint32_t i = 1; i < set->count && set->each[i].placement; i++) {
        if (culet_placement_get_bounds(set->each[i].placement, one.min, one.max)) {
            box_grow(box, &one, !has_any);
            has_any = true;
        }
    }
}

const placed_model *model_set_find(const model_set *set, uint32_t object)
{
    uint32_t low = 0, past = set->count;
    while (past - low > 1) {
        uint32_t middle = (low + past) / 2;
        *(set->each[middle].first_id <= object ? &low : &past) = middle;
    }
    return &set->each[low];
}

// By halves, so that a walk over a long list does not take the square of its length.
static uint32_t count_texts(const culet_model *model, model_text *text_at, uint32_t at_most)
{
    uint32_t at_least = 0;
    while (at_least < at_most) {
        uint32_t middle = at_least + (at_most - at_least) / 2;
        if (text_at(model, middle))
            at_least = middle + 1;
        else
            at_most = middle;
    }
    return at_least;
}

const char *model_set_text(const model_set *set, model_text *text_at, uint32_t index)
{
    for (uint32_t i = 0; i < set->count; i++) {
        const placed_model *placed = &set->each[i];
        if (!placed->owns_model)
            continue;
        const char *text = text_at(placed->model, index);
        if (text)
            return text;
        index -= count_texts(placed->model, text_at, index);
    }
    return NULL;
}
