#include "scene/textures.h"

#include "base/maths.h"
#include "gpu/capabilities.h"
#include "gpu/texture_set.h"

void textures_free(scene *s)
{
    texture_set *set = &s->textures;
    for (size_t i = 0; i < set->states.count; i++) {
        gpu_retire(s->gpu, &set->states.items[i].image);
        gpu_retire(s->gpu, &set->states.items[i].pixels);
    }
    slots_free(s->ctx, &set->slots);
    ARRAY_FREE(s->ctx, &set->states);
    ARRAY_FREE(s->ctx, &set->arriving);
    ARRAY_FREE(s->ctx, &set->leaving);
}

// A descriptor may change only once no frame can be reading it.
static void vacate_finished(scene *s)
{
    texture_set *set = &s->textures;
    size_t kept = 0;
    for (size_t i = 0; i < set->leaving.count; i++) {
        uint32_t slot = set->leaving.items[i];
        if (set->states.items[slot].last_submission <= s->gpu->finished)
            slots_vacate(&set->slots, slot);
        else
            set->leaving.items[kept++] = slot;
    }
    set->leaving.count = kept;
}

static culet_result make_image(gpu_device *gpu, const culet_texture_desc *desc, texture_state *made)
{
    gpu_image_desc image = {
        .name = "texture",
        .owner = made->label,
        .format = desc->linear ? LINEAR_TEXTURE_FORMAT : SRGB_TEXTURE_FORMAT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .width = desc->width,
        .height = desc->height,
    };
    while (MAX(desc->width, desc->height) >> image.mips)
        image.mips++;
    size_t bytes = (size_t)desc->width * desc->height * 4;
    TRY(gpu_create_image(gpu, &image, &made->image));
    TRY(gpu_create_buffer(gpu, "staging", MEMORY_UPLOAD, bytes, &made->pixels));
    memcpy(made->pixels->mapped, desc->pixels, bytes);
    return CULET_OK;
}

culet_result textures_create(scene *s, const culet_texture_desc *desc, culet_texture *texture)
{
    texture_set *set = &s->textures;
    texture_state made = {.is_linear = desc->linear, .users = 1};
    set_label(made.label, desc->label);
    if (!desc->pixels || !desc->width || !desc->height)
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT, "texture \"%s\" has no pixels", made.label);
    if (MAX(desc->width, desc->height) > s->gpu->info.max_view_size)
        return FAIL(s->ctx, CULET_ERROR_LIMIT,
                    "texture \"%s\": %ux%u is past the limit of %u a side", made.label, desc->width,
                    desc->height, s->gpu->info.max_view_size);
    size_t end;
    if (set->slots.vacant.count == 0)
        vacate_finished(s);
    TRY(slots_reserve(s->ctx, &set->slots, 1, &end));
    TRY(ARRAY_EXTEND(s->ctx, &set->states, end));
    TRY(ARRAY_RESERVE(s->ctx, &set->arriving, end));
    TRY(ARRAY_RESERVE(s->ctx, &set->leaving, end));
    culet_result result = make_image(s->gpu, desc, &made);
    if (result != CULET_OK) {
        gpu_retire(s->gpu, &made.image);
        return result;
    }
    uint32_t slot = slots_take(&set->slots);
    if (!set->states.items[slot].is_arriving)
        ARRAY_NEXT(&set->arriving) = slot;
    made.is_arriving = true;
    set->states.items[slot] = made;
    gpu_set_texture(s->gpu, slot, made.image);
    *texture = SLOTS_HANDLE(culet_texture, &set->slots, slot);
    return CULET_OK;
}

culet_result textures_destroy(scene *s, culet_texture texture)
{
    TRY(SLOTS_CHECK(s->ctx, &s->textures.slots, texture));
    slots_revoke(&s->textures.slots, texture.slot);
    textures_release(s, texture);
    return CULET_OK;
}

culet_result textures_prepare_use(scene *s, culet_texture texture, const culet_sampler *sampler)
{
    if (CULET_IS_NULL(texture))
        return CULET_OK;
    TRY(SLOTS_CHECK(s->ctx, &s->textures.slots, texture));
    return gpu_prepare_sampler(s->gpu, sampler);
}

uint32_t textures_word(culet_texture texture, const culet_sampler *sampler)
{
    if (CULET_IS_NULL(texture))
        return 0;
    return TEXTURE_IS_SET | gpu_sampler_index(sampler) << TEXTURE_BITS | texture.slot;
}

void textures_hold(scene *s, culet_texture texture)
{
    if (!CULET_IS_NULL(texture))
        s->textures.states.items[texture.slot].users++;
}

void textures_release(scene *s, culet_texture texture)
{
    if (CULET_IS_NULL(texture))
        return;
    texture_state *state = &s->textures.states.items[texture.slot];
    if (--state->users > 0)
        return;
    gpu_retire(s->gpu, &state->image);
    gpu_retire(s->gpu, &state->pixels);
    state->last_submission = s->gpu->submitted;
    ARRAY_NEXT(&s->textures.leaving) = texture.slot;
}

void textures_commit(scene *s)
{
    index_array *arriving = &s->textures.arriving;
    while (arriving->count > 0) {
        texture_state *state = &s->textures.states.items[arriving->items[--arriving->count]];
        gpu_retire(s->gpu, &state->pixels);
        state->is_arriving = false;
    }
}
