#include "model/model.h"

#include <stdlib.h>
#include <string.h>

culet_model *model_create(const culet_model_desc *desc)
{
    culet_model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    model->info.generator = "";
    model->info.variant = MODEL_NONE;
    model->skips_images = desc->skip_images;
    model->pose = (model_pose){.model = model, .animation = CULET_ANIMATION_NONE};
    model->layout = (model_layout){.pose = &model->pose, .boxes = &model->boxes};
    model->path = model_keep_string(model, desc->path);
    if (model->path)
        return model;
    free(model);
    return NULL;
}

const char *model_keep_string(culet_model *model, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = import_arena_alloc(&model->memory, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void model_free_if_unused(culet_model *model)
{
    if (!model->is_destroyed || model->resources)
        return;
    if (model->file)
        model->release_file(model->file);
    import_arena_free(&model->pose.memory);
    import_arena_free(&model->boxes.memory);
    import_arena_free(&model->memory);
    free(model);
}

culet_model_info culet_model_get_info(const culet_model *model)
{
    return model ? model->info : (culet_model_info){.generator = ""};
}

const char *culet_model_scene_name(const culet_model *model, uint32_t index)
{
    return model && index < model->info.scenes ? model->scene_names[index] : NULL;
}

const char *culet_model_variant_name(const culet_model *model, uint32_t index)
{
    return model && index < model->info.variants ? model->variant_names[index] : NULL;
}

const char *culet_model_file(const culet_model *model, uint32_t index)
{
    return model && index < model->file_count ? model->files[index] : NULL;
}

bool culet_model_get_animation(const culet_model *model, uint32_t index,
                               culet_model_animation *animation)
{
    if (!model || !animation || index >= model->info.animations)
        return false;
    *animation = model->animations[index].info;
    return true;
}
