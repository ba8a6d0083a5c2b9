#include "cooked/tables.h"

#include "cooked/animations.h"
#include "cooked/materials.h"
#include "cooked/nodes.h"
#include "model/omission.h"

enum { LEAST_TEXT_SIZE = 4 };

static void names(cooked_stream *s, const char ***names, uint32_t *count)
{
    *names = (const char **)cooked_list(s, (const void *)*names, count, UINT32_MAX - 1,
                                        sizeof **names, LEAST_TEXT_SIZE);
    for (uint32_t i = 0; i < *count; i++)
        cooked_text(s, &(*names)[i]);
}

static void omissions(cooked_stream *s, culet_model *model)
{
    uint32_t count = cooked_choice(s, model->omission_count, MODEL_MAX_OMISSIONS);
    for (uint32_t i = 0; i < count; i++) {
        const char *phrase = model->omissions[i];
        bool of_shape = model->omits_shape[i];
        cooked_text(s, &phrase);
        cooked_flag(s, &of_shape);
        if (cooked_has_read(s))
            cooked_expect_memory(
                s, model_omit(model, of_shape ? AFFECTS_SHAPE : AFFECTS_COLOR, phrase));
    }
}

void cooked_head_tables(cooked_tables *t, cooked_contents *contents)
{
    cooked_stream *s = t->s;
    culet_model *model = t->model;
    culet_model_info *info = &model->info;
    cooked_begin(s, "INFO");
    cooked_text(s, &info->generator);
    names(s, &model->scene_names, &info->scenes);
    cooked_index(s, &info->scene, info->scenes > 0 ? info->scenes : 1);
    names(s, &model->variant_names, &info->variants);
    cooked_optional_index(s, &info->variant, info->variants);
    omissions(s, model);
    cooked_end(s);

    cooked_begin(s, "BLOC");
    COOKED_LIST(s, contents->blocks, contents->count, UINT32_MAX - 1, COOKED_ENTRY_SIZE);
    for (uint32_t i = 0; i < contents->count; i++)
        cooked_entry(s, &contents->blocks[i]);
    cooked_index(s, &model->geometry_count, contents->count + 1);
    cooked_expect(s, model->geometry_count <= CULET_MAX_MESHES, "counts more than Culet's limit");
    cooked_end(s);
}

void cooked_scene_tables(cooked_tables *t)
{
    cooked_materials(t);
    cooked_nodes(t);
    cooked_animations(t);
    cooked_free_lists(t);
}
