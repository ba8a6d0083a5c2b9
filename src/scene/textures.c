#include "scene/textures.h"

#include "base/maths.h"
#include "gpu/capabilities.h"
#include "gpu/texture_set.h"
#include "scene/scene.h"

static void retire(gpu_device *gpu, texture_state *state)
{
    gpu_retire(gpu, &state->image);
    gpu_retire(gpu, &state->premultiplied);
    gpu_retire(gpu, &state->pixels);
}

void textures_free(scene *s)
{
    texture_set *set = &s->textures;
    for (size_t i = 0; i < set->states.count; i++)
        retire(s->gpu, &set->states.items[i]);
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

// With all of its mips.
static culet_result make_image(gpu_device *gpu, gpu_image_desc desc, gpu_resource **image)
{
    desc.usage |= VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                  VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    while (MAX(desc.width, desc.height) >> desc.mips)
        desc.mips++;
    return gpu_create_image(gpu, &desc, image);
}

static bool hides_colors(const uint8_t *pixels, size_t count)
{
    uint32_t in_all = UINT32_MAX;
    uint32_t in_any = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t texel; // little-endian, with alpha at the top
        memcpy(&texel, pixels + 4 * i, sizeof texel);
        in_all &= texel;
        in_any |= texel;
    }
    return in_all >> 24 != 0xFF && (in_all ^ in_any) << 8 != 0;
}

static void note_arrival(texture_set *set, uint32_t slot)
{
    if (!set->states.items[slot].is_arriving)
        ARRAY_NEXT(&set->arriving) = slot;
    set->states.items[slot].is_arriving = true;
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
    const gpu_image_desc image = {
        .name = "texture",
        .owner = made.label,
        .format = desc->linear ? LINEAR_TEXTURE_FORMAT : SRGB_TEXTURE_FORMAT,
        .width = desc->width,
        .height = desc->height,
    };
    TRY(make_image(s->gpu, image, &made.image));
    made.hides_colors = hides_colors(desc->pixels, (size_t)desc->width * desc->height);
    made.opacity = opacity_of_texels(desc->pixels, (size_t)desc->width * desc->height);
    uint32_t slot = slots_take(&set->slots);
    made.is_arriving = set->states.items[slot].is_arriving;
    set->states.items[slot] = made;
    gpu_set_texture(s->gpu, slot, made.image);
    *texture = SLOTS_HANDLE(culet_texture, &set->slots, slot);
    return CULET_OK;
}

culet_result textures_stage(scene *s, culet_texture texture, const culet_texture_desc *desc,
                            uint32_t first_row, uint32_t rows)
{
    texture_state *state = &s->textures.states.items[texture.slot];
    size_t row_bytes = (size_t)desc->width * 4;
    TRY(gpu_create_buffer(s->gpu, "staging", MEMORY_UPLOAD, rows * row_bytes, &state->pixels));
    memcpy(state->pixels->mapped, desc->pixels + first_row * row_bytes, rows * row_bytes);
    state->first_row = first_row;
    s->textures.staged_bytes += rows * row_bytes;
    note_arrival(&s->textures, texture.slot);
    return CULET_OK;
}

culet_result textures_destroy(scene *s, culet_texture texture)
{
    TRY(SLOTS_CHECK(s->ctx, &s->textures.slots, texture));
    slots_revoke(&s->textures.slots, texture.slot);
    textures_release(s, texture);
    return CULET_OK;
}

static culet_result add_premultiplied_copy(scene *s, uint32_t slot)
{
    texture_state *state = &s->textures.states.items[slot];
    const gpu_image_desc image = {
        .name = "premultiplied texture",
        .owner = state->label,
        .format = PREMULTIPLIED_TEXTURE_FORMAT,
        .usage = VK_IMAGE_USAGE_STORAGE_BIT,
        .width = state->image->width,
        .height = state->image->height,
    };
    TRY(make_image(s->gpu, image, &state->premultiplied));
    gpu_set_texture(s->gpu, TEXTURE_PREMULTIPLIED + slot, state->premultiplied);
    note_arrival(&s->textures, slot);
    return CULET_OK;
}

culet_result textures_prepare_use(scene *s, culet_texture texture, const culet_sampler *sampler,
                                  bool uses_alpha)
{
    if (CULET_IS_NULL(texture))
        return CULET_OK;
    TRY(SLOTS_CHECK(s->ctx, &s->textures.slots, texture));
    TRY(gpu_prepare_sampler(s->gpu, sampler));
    texture_state *state = &s->textures.states.items[texture.slot];
    state->lends_alpha |= uses_alpha;
    bool lacks_copy = uses_alpha && state->hides_colors && !state->premultiplied;
    return lacks_copy ? add_premultiplied_copy(s, texture.slot) : CULET_OK;
}

_Static_assert((int)TEXTURE_PREMULTIPLIED == CULET_MAX_TEXTURES, "the copies follow the textures");

uint32_t textures_word(const scene *s, culet_texture texture, const culet_sampler *sampler,
                       bool uses_alpha)
{
    if (CULET_IS_NULL(texture))
        return 0;
    bool takes_copy = uses_alpha && s->textures.states.items[texture.slot].hides_colors;
    return TEXTURE_IS_SET | gpu_sampler_index(sampler) << TEXTURE_BITS |
           (uses_alpha ? TEXTURE_USES_ALPHA : 0) | (takes_copy ? TEXTURE_PREMULTIPLIED : 0) |
           texture.slot;
}

static uint64_t whole_bytes(const texture_state *state)
{
    return (uint64_t)state->image->width * state->image->height * 4;
}

static uint64_t waiting_bytes(const texture_state *state)
{
    return state->pixels ? state->pixels->bytes : 0;
}

culet_result textures_check_update(scene *s, culet_texture texture, size_t bytes, uint64_t *more)
{
    TRY(SLOTS_CHECK(s->ctx, &s->textures.slots, texture));
    const texture_state *state = &s->textures.states.items[texture.slot];
    if (bytes < whole_bytes(state))
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT,
                    "texture \"%s\": %zu bytes do not hold %ux%u pixels of 4 bytes", state->label,
                    bytes, state->image->width, state->image->height);
    *more = whole_bytes(state) - waiting_bytes(state);
    return CULET_OK;
}

// If the word in a table's row takes the texture's alpha, points it at the image that now serves.
static bool follow_alpha(scene *s, uint32_t slot, table_kind kind, uint32_t row, uint32_t *word)
{
    if ((*word & (TEXTURE_USES_ALPHA | (TEXTURE_PREMULTIPLIED - 1))) != (TEXTURE_USES_ALPHA | slot))
        return false;
    if (!(*word & TEXTURE_PREMULTIPLIED) == s->textures.states.items[slot].hides_colors) {
        *word ^= TEXTURE_PREMULTIPLIED;
        table_mark(&s->tables[kind], row);
    }
    return true;
}

static void follow_in_materials(scene *s, uint32_t slot)
{
    for (uint32_t i = 0; i < slots_end(&s->materials.slots); i++) {
        const material_state *material = &s->materials.states.items[i];
        material_record *record = TABLE_ROW(material_record, &s->tables[TABLE_MATERIALS], i);
        if (material->users > 0 &&
            follow_alpha(s, slot, TABLE_MATERIALS, i, &record->maps[MAP_BASE_COLOR].texture))
            opacity_follow_texture(s, i);
    }
}

static void follow_in_sprites(scene *s, uint32_t slot)
{
    for (uint32_t i = 0; i < slots_end(&s->canvases.sprite_slots); i++)
        follow_alpha(s, slot, TABLE_SPRITES, i,
                     &TABLE_ROW(sprite_record, &s->tables[TABLE_SPRITES], i)->texture);
}

culet_result textures_update(scene *s, culet_texture texture, const uint8_t *pixels)
{
    texture_set *set = &s->textures;
    texture_state *state = &set->states.items[texture.slot];
    uint64_t bytes = whole_bytes(state), waiting = waiting_bytes(state);
    bool hides = hides_colors(pixels, bytes / 4), changes_image = hides != state->hides_colors;
    opacity now = opacity_of_texels(pixels, bytes / 4);
    if (now != state->opacity && state->lends_alpha)
        TRY(bins_reserve_leaving(s, slots_in_use(&s->instances.slots)));
    if (hides && state->lends_alpha && !state->premultiplied)
        TRY(add_premultiplied_copy(s, texture.slot));
    if (waiting != bytes) {
        gpu_resource *staging;
        TRY(gpu_create_buffer(s->gpu, "staging", MEMORY_UPLOAD, bytes, &staging));
        gpu_retire(s->gpu, &state->pixels);
        state->pixels = staging;
    }
    memcpy(state->pixels->mapped, pixels, bytes);
    state->first_row = 0;
    state->hides_colors = hides;
    state->opacity = now;
    set->staged_bytes += bytes - waiting;
    note_arrival(set, texture.slot);
    if (state->lends_alpha)
        follow_in_materials(s, texture.slot);
    if (state->lends_alpha && changes_image)
        follow_in_sprites(s, texture.slot);
    return CULET_OK;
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
    retire(s->gpu, state);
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
    s->textures.staged_bytes = 0;
}
