#include "frame/pipelines.h"

#include <string.h>

static bool is_same_entry(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

static bool is_same_desc(const gpu_pipeline_desc *a, const gpu_pipeline_desc *b)
{
    return a->code == b->code && is_same_entry(a->compute, b->compute) &&
           is_same_entry(a->vertex, b->vertex) && is_same_entry(a->fragment, b->fragment) &&
           a->topology == b->topology &&
           memcmp(a->color_formats, b->color_formats, sizeof a->color_formats) == 0 &&
           a->blends == b->blends && a->tests_itself == b->tests_itself &&
           a->replaces_depth == b->replaces_depth && a->is_flat == b->is_flat &&
           a->pulls_vertices == b->pulls_vertices && a->clips == b->clips &&
           a->is_panorama == b->is_panorama && a->shows_all == b->shows_all &&
           a->lighting == b->lighting && a->has_pages == b->has_pages;
}

static replaced_shader *find_replacement(const pipeline_set *set, const shader_code *original)
{
    for (size_t i = 0; i < set->replaced.count; i++)
        if (set->replaced.items[i].original == original)
            return &set->replaced.items[i];
    return NULL;
}

// `replacement` may be NULL.
static culet_result create(gpu_device *gpu, gpu_pipeline_desc desc,
                           const replaced_shader *replacement, VkPipeline *pipeline)
{
    shader_code code = *desc.code;
    if (replacement)
        code = (shader_code){code.name, replacement->spirv.memory, replacement->spirv.count};
    desc.code = &code;
    return gpu_create_pipeline(gpu, &desc, pipeline);
}

culet_result pipelines_get(gpu_device *gpu, pipeline_set *set, const gpu_pipeline_desc *desc,
                           VkPipeline *pipeline)
{
    for (size_t i = 0; i < set->made.count; i++) {
        if (is_same_desc(&set->made.items[i].desc, desc)) {
            *pipeline = set->made.items[i].pipeline;
            return CULET_OK;
        }
    }
    TRY(ARRAY_RESERVE_MORE(gpu->ctx, &set->made, 1));
    TRY(create(gpu, *desc, find_replacement(set, desc->code), pipeline));
    ARRAY_NEXT(&set->made) = (made_pipeline){*desc, *pipeline};
    return CULET_OK;
}

// The name of the next entry point from word `*at` on, or NULL if there is none.
static const char *next_entry_point(const shader_code *code, size_t *at)
{
    enum { HEADER_WORDS = 5, OP_ENTRY_POINT = 15, NAME_WORD = 3 };
    size_t end = code->bytes / 4;
    for (*at = *at ? *at : HEADER_WORDS; *at < end && code->words[*at] >> 16;) {
        const uint32_t *instruction = code->words + *at;
        size_t length = instruction[0] >> 16;
        *at += length;
        if ((instruction[0] & 0xFFFF) == OP_ENTRY_POINT && length > NAME_WORD && *at <= end &&
            memchr(instruction + NAME_WORD, 0, (length - NAME_WORD) * 4))
            return (const char *)(instruction + NAME_WORD);
    }
    return NULL;
}

// A driver may crash on being asked for an entry point that is not there.
static culet_result check_entry_points(context *ctx, const shader_code *original,
                                       const shader_code *code)
{
    size_t next = 0;
    for (const char *needed; (needed = next_entry_point(original, &next));) {
        size_t at = 0;
        const char *found;
        do
            found = next_entry_point(code, &at);
        while (found && strcmp(found, needed) != 0);
        if (!found)
            return FAIL(ctx, CULET_ERROR_ARGUMENT, "shader %s has no entry point %s", code->name,
                        needed);
    }
    return CULET_OK;
}

// Fills `fresh` with the replacement, and with a pipeline in the place of each that it concerns.
static culet_result remake(gpu_device *gpu, const pipeline_set *set, const shader_code *original,
                           const shader_code *code, pipeline_set *fresh)
{
    TRY(ARRAY_EXTEND(gpu->ctx, &fresh->made, set->made.count));
    TRY(ARRAY_EXTEND(gpu->ctx, &fresh->replaced, 1));
    replaced_shader *replacement = fresh->replaced.items;
    replacement->original = original;
    TRY(ARRAY_EXTEND(gpu->ctx, &replacement->spirv, code->bytes));
    memcpy(replacement->spirv.items, code->words, code->bytes);
    for (size_t i = 0; i < set->made.count; i++)
        if (set->made.items[i].desc.code == original)
            TRY(create(gpu, set->made.items[i].desc, replacement, &fresh->made.items[i].pipeline));
    return CULET_OK;
}

// Leaves `fresh` with what has been replaced.
static void exchange(pipeline_set *set, pipeline_set *fresh)
{
    for (size_t i = 0; i < set->made.count; i++) {
        VkPipeline pipeline = fresh->made.items[i].pipeline;
        if (pipeline) {
            fresh->made.items[i].pipeline = set->made.items[i].pipeline;
            set->made.items[i].pipeline = pipeline;
        }
    }
    replaced_shader replacement = fresh->replaced.items[0];
    replaced_shader *old = find_replacement(set, replacement.original);
    fresh->replaced.items[0] = old ? *old : (replaced_shader){0};
    *(old ? old : &ARRAY_NEXT(&set->replaced)) = replacement;
}

culet_result pipelines_replace(gpu_device *gpu, pipeline_set *set, const shader_code *code)
{
    static const shader_code *const shaders[] = {ALL_SHADERS NULL};
    const shader_code *const *original = shaders;
    while (*original && strcmp((*original)->name, code->name) != 0)
        original++;
    if (!*original)
        return FAIL(gpu->ctx, CULET_ERROR_ARGUMENT, "there is no shader %s", code->name);
    TRY(check_entry_points(gpu->ctx, *original, code));
    TRY(ARRAY_RESERVE_MORE(gpu->ctx, &set->replaced, 1));
    pipeline_set fresh = {0};
    culet_result result = remake(gpu, set, *original, code, &fresh);
    if (result == CULET_OK)
        exchange(set, &fresh);
    pipelines_destroy(gpu, &fresh);
    return result;
}

void pipelines_destroy(gpu_device *gpu, pipeline_set *set)
{
    for (size_t i = 0; i < set->made.count; i++)
        gpu->vk.DestroyPipeline(gpu->device, set->made.items[i].pipeline, NULL);
    for (size_t i = 0; i < set->replaced.count; i++)
        ARRAY_FREE(gpu->ctx, &set->replaced.items[i].spirv);
    ARRAY_FREE(gpu->ctx, &set->made);
    ARRAY_FREE(gpu->ctx, &set->replaced);
}
