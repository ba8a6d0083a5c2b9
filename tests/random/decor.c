#include "decor.h"

#include "world.h"

enum { MAX_SIDE = 33 };

static void drop_texture(const decor *c, culet_texture *texture)
{
    if (!CULET_IS_NULL(*texture))
        assert_done(c->renderer, culet_texture_destroy(c->renderer, *texture));
    *texture = (culet_texture){0};
}

static void drop_light(const decor *c, culet_light *light)
{
    if (!CULET_IS_NULL(*light))
        assert_done(c->renderer, culet_light_destroy(c->renderer, *light));
    *light = (culet_light){0};
}

static void fill_pixels(dice *d, uint8_t *pixels, uint32_t bytes)
{
    bool is_opaque = one_in(d, 3);
    for (uint32_t i = 0; i < bytes; i++)
        pixels[i] = one_in(d, 3) || (is_opaque && i % 4 == 3) ? 255 : (uint8_t)below(d, 256);
}

static void change_texture(decor *c)
{
    dice *d = c->dice;
    uint32_t index = below(d, DECOR_TEXTURES);
    culet_texture *texture = &c->textures[index];
    drop_texture(c, texture);
    uint8_t pixels[MAX_SIDE * MAX_SIDE * 4];
    culet_texture_desc desc = {.pixels = pixels, .linear = one_in(d, 2)};
    desc.width = (uint32_t)log_between(d, 1, MAX_SIDE + 1);
    desc.height = (uint32_t)log_between(d, 1, MAX_SIDE + 1);
    c->texture_bytes[index] = 4 * desc.width * desc.height;
    fill_pixels(d, pixels, c->texture_bytes[index]);
    *texture = culet_texture_create(c->renderer, &desc);
    assert_made(c->renderer, *texture);
}

static void update_textures(decor *c)
{
    uint8_t pixels[MAX_SIDE * MAX_SIDE * 4];
    for (int i = 0; i < DECOR_TEXTURES; i++) {
        if (CULET_IS_NULL(c->textures[i]) || one_in(c->dice, 2))
            continue;
        fill_pixels(c->dice, pixels, c->texture_bytes[i]);
        assert_done(c->renderer,
                    culet_texture_update(c->renderer, c->textures[i], pixels, c->texture_bytes[i]));
    }
}

static void change_light(decor *c)
{
    dice *d = c->dice;
    culet_light *light = &c->lights[below(d, DECOR_LIGHTS)];
    if (one_in(d, 3)) {
        drop_light(c, light);
        return;
    }
    double radius = c->stage->radius;
    culet_light_desc desc = {.kind = below(d, CULET_LIGHT_DIRECTIONAL + 1)};
    store_doubles(desc.position, plus(c->stage->site, within(d, radius)));
    store_floats(desc.direction, within(d, 1));
    double brightest = desc.kind == CULET_LIGHT_DIRECTIONAL ? 1 : fmin(radius * radius, 1e9);
    fill_between(d, desc.color, 3, 0, brightest);
    desc.range = one_in(d, 2) ? (float)(radius * log_between(d, 0.1, 4)) : 0;
    desc.outer_angle = (float)between(d, 0.1, TURN / 4.1);
    desc.inner_angle = desc.outer_angle * (float)between(d, 0, 0.9);
    if (CULET_IS_NULL(*light)) {
        *light = culet_light_create(c->renderer, &desc);
        assert_made(c->renderer, *light);
    } else {
        assert_done(c->renderer, culet_light_update(c->renderer, *light, &desc));
    }
}

static void change_environment(decor *c)
{
    dice *d = c->dice;
    culet_environment sky = culet_environment_defaults();
    if (!one_in(d, 4)) {
        store_floats(sky.to_sun, within(d, 1));
        if (one_in(d, 4)) { // along an axis
            store_floats(sky.to_sun, (vector){0});
            sky.to_sun[below(d, 3)] = 1;
        }
        fill_between(d, sky.sun, 3, 0, one_in(d, 10) ? 0 : 4);
        fill_between(d, sky.zenith, 3, 0, 0.6);
        fill_between(d, sky.horizon, 3, 0, 0.6);
        fill_between(d, sky.ground, 3, 0, 0.6);
    }
    assert_done(c->renderer, culet_set_environment(c->renderer, &sky));
}

void decor_edit(decor *c)
{
    static void (*const edits[])(decor *) = {change_texture, update_textures, change_light,
                                             change_environment};
    edits[below(c->dice, sizeof edits / sizeof *edits)](c);
}

decor decor_create(culet_renderer *renderer, dice *d, const stage *s)
{
    decor c = {.renderer = renderer, .dice = d, .stage = s};
    change_environment(&c);
    for (uint32_t left = below(d, 2 * DECOR_TEXTURES); left > 0; left--)
        change_texture(&c);
    for (uint32_t left = below(d, DECOR_LIGHTS); left > 0; left--)
        change_light(&c);
    return c;
}

void decor_destroy(decor *c)
{
    for (int i = 0; i < DECOR_TEXTURES; i++)
        drop_texture(c, &c->textures[i]);
    for (int i = 0; i < DECOR_LIGHTS; i++)
        drop_light(c, &c->lights[i]);
}

static void pick_map(const decor *c, culet_map *map)
{
    dice *d = c->dice;
    map->texture = c->textures[below(d, DECOR_TEXTURES)];
    map->sampler.wrap_u = below(d, CULET_MIRROR + 1);
    map->sampler.wrap_v = below(d, CULET_MIRROR + 1);
    map->sampler.nearest_when_magnified = one_in(d, 3);
    map->sampler.nearest_when_minified = one_in(d, 3);
    map->sampler.mips = below(d, CULET_MIPS_NONE + 1);
    map->uv_set = below(d, 2);
    if (one_in(d, 3))
        fill_between(d, map->transform, 6, -3, 3);
}

static void make_glass(const decor *c, culet_material_desc *desc)
{
    dice *d = c->dice;
    desc->transmission = (float)between(d, 0.5, 1);
    desc->ior = (float)between(d, 1, 2.5);
    desc->thickness = one_in(d, 2) ? (float)log_between(d, 0.01, 10) : 0;
    desc->attenuation_distance = (float)(c->stage->radius * log_between(d, 0.01, 1));
    fill_between(d, desc->attenuation_color, 3, 0, 1);
}

culet_material_desc decor_material(const decor *c, bool may_mask)
{
    dice *d = c->dice;
    culet_material_desc desc = culet_material_defaults();
    desc.double_sided = one_in(d, 2);
    desc.unlit = one_in(d, 8);
    desc.alpha_mode = one_in(d, 4) ? CULET_ALPHA_BLEND : CULET_ALPHA_OPAQUE;
    if (may_mask && one_in(d, 3))
        desc.alpha_mode = CULET_ALPHA_MASK;
    fill_between(d, desc.base_color, 4, 0.1, 1);
    fill_between(d, desc.emissive, 3, 0, one_in(d, 4) ? 1 : 0);
    desc.alpha_cutoff = desc.base_color[3] * (float)between(d, 0, 0.7);
    desc.metallic = (float)below(d, 3) / 2;
    desc.roughness = (float)below(d, 5) / 4;
    for (int kind = 0; kind < CULET_MAP_COUNT; kind++) {
        if (one_in(d, kind == CULET_MAP_BASE_COLOR ? 2 : 5))
            pick_map(c, &desc.maps[kind]);
    }
    if (one_in(d, 3) && (may_mask || CULET_IS_NULL(desc.maps[CULET_MAP_BASE_COLOR].texture)))
        desc.base_color[3] = 1;
    if (may_mask && c->stage->has_effects && one_in(d, 5))
        make_glass(c, &desc);
    return desc;
}
