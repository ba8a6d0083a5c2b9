#include "easel.h"

#include <stdlib.h>
#include <string.h>

static void add_pattern(easel *e, int index)
{
    uint8_t *bytes = (uint8_t *)&e->patterns[index];
    for (int i = 0; i < (int)sizeof(pattern); i++) {
        bool opaque = i % 4 == 3 && index != PATTERN_COUNT - 1;
        bytes[i] = opaque ? 255 : (uint8_t)(64 + (i * i * 29 + i * 7 + index * 83) % 191);
    }
    e->textures[index] = culet_texture_create(
        e->renderer,
        &(culet_texture_desc){.width = PATTERN_SIDE, .height = PATTERN_SIDE, .pixels = bytes});
    assert_false(CULET_IS_NULL(e->textures[index]));
}

easel *easel_open(culet_renderer_desc desc)
{
    easel *e = calloc(1, sizeof *e);
    assert_non_null(e);
    e->f = fixture_open(desc);
    e->renderer = e->f->renderer;
    e->canvas = culet_canvas_create(e->renderer);
    e->view_desc = (culet_view_desc){
        .width = WIDTH,
        .height = HEIGHT,
        .look.background = {0.05f, 0.1f, 0.2f, 1},
        .no_scene = true,
        .canvases = {e->canvas},
    };
    e->view = culet_view_create(e->renderer, &e->view_desc);
    for (int i = 0; i < PATTERN_COUNT; i++)
        add_pattern(e, i);
    easel_clear(e);
    return e;
}

void easel_close(easel *e)
{
    fixture *f = e->f;
    free(e);
    fixture_close(f);
}

int easel_setup(void **state)
{
    *state = easel_open((culet_renderer_desc){0});
    return 0;
}

int easel_teardown(void **state)
{
    easel_close(*state);
    return 0;
}

culet_sprite_desc box(float x, float y, float width, float height)
{
    culet_sprite_desc sprite = culet_sprite_defaults();
    memcpy(sprite.position, (float[]){x, y}, sizeof sprite.position);
    memcpy(sprite.size, (float[]){width, height}, sizeof sprite.size);
    memset(sprite.pivot, 0, sizeof sprite.pivot);
    return sprite;
}

culet_sprite_desc tinted(culet_sprite_desc sprite, float red, float green, float blue, float alpha)
{
    memcpy(sprite.color, (float[]){red, green, blue, alpha}, sizeof sprite.color);
    return sprite;
}

culet_sprite_desc textured(const easel *e, culet_sprite_desc sprite, int pattern_index)
{
    sprite.texture = e->textures[pattern_index];
    sprite.sampler.nearest_when_magnified = sprite.sampler.nearest_when_minified = true;
    sprite.sampler.mips = CULET_MIPS_NONE;
    return sprite;
}

void easel_expect(easel *e, culet_sprite_desc sprite)
{
    const pattern *texels = NULL;
    for (int i = 0; i < PATTERN_COUNT; i++)
        if (memcmp(&sprite.texture, &e->textures[i], sizeof sprite.texture) == 0)
            texels = &e->patterns[i];
    painting_add(&e->expected, &sprite, texels);
}

culet_sprite easel_add(easel *e, culet_sprite_desc sprite)
{
    culet_sprite handle;
    assert_ok(e->f, culet_sprites_create(e->renderer, e->canvas, &sprite, 1, &handle));
    easel_expect(e, sprite);
    return handle;
}

void easel_clear(easel *e)
{
    assert_ok(e->f, culet_canvas_clear(e->renderer, e->canvas));
    painting_start(&e->expected, e->view_desc.look.background);
}

void easel_render(easel *e)
{
    assert_ok(e->f, culet_view_update(e->renderer, e->view, &e->view_desc));
    assert_ok(e->f, culet_render(e->renderer, &e->view, 1));
    assert_ok(e->f, culet_view_read(e->renderer, e->view, CULET_RGBA8, e->rgba, sizeof e->rgba));
}

void easel_check(easel *e)
{
    easel_render(e);
    assert_painted(&e->expected, (const uint8_t *)e->rgba);
}
