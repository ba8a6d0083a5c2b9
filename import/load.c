// Loads a model: a reader fills it from its file, and then its geometries are cooked, unless
// they were before.
#include "assimp/assimp.h"
#include "base/message.h"
#include "cooked/reader.h"
#include "gltf/gltf.h"
#include "model/deformer.h"
#include "model/exposure.h"
#include "plan.h"

// Fails only for want of memory.
static bool cook_geometries(culet_model *model, const culet_model_desc *desc, import_arena *scratch)
{
    cook_job *jobs = import_plan_cooking(model, CULET_HIERARCHY_TRIANGLES, scratch);
    if (!jobs)
        return false;
    for (uint32_t i = 0; i < model->geometry_count; i++)
        jobs[i].skip_levels = desc->skip_levels;
    import_workers workers = {desc->threads, desc->progress};
    if (!cook_meshes(jobs, model->geometry_count, &workers, &model->memory))
        return false;
    model_rest_joints(model);
    return true;
}

static culet_result out_of_memory(const culet_model_desc *desc)
{
    return import_report(desc->error, CULET_ERROR_MEMORY, desc->path, "", "out of memory");
}

// Cooking copies what it keeps, so a reader leaves the arrays of its geometries in `scratch`.
static culet_result fill_model(culet_model *model, const culet_model_desc *desc)
{
    import_arena scratch = {0};
    bool is_cooked = cooked_is_file(desc->path);
    culet_result result = is_cooked                  ? cooked_read(model, desc, &scratch)
                          : assimp_reads(desc->path) ? assimp_read(model, desc, &scratch)
                                                     : gltf_read(model, desc, &scratch);
    if (result == CULET_OK && !((is_cooked || cook_geometries(model, desc, &scratch)) &&
                                model_meter_lights(model, &scratch)))
        result = out_of_memory(desc);
    import_arena_free(&scratch);
    return result;
}

culet_result culet_model_load(const culet_model_desc *desc, culet_model **model)
{
    if (model)
        *model = NULL;
    if (!desc || !desc->path || !model)
        return import_report(desc ? desc->error : NULL, CULET_ERROR_ARGUMENT, "", "",
                             "loading needs a path and a place for the model");
    culet_model *loaded = model_create(desc);
    if (!loaded)
        return out_of_memory(desc);
    culet_result result = fill_model(loaded, desc);
    if (result == CULET_OK)
        *model = loaded;
    else
        culet_model_destroy(loaded);
    return result;
}
