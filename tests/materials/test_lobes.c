// Each lobe under direct light, against its specification; and the maps that feed them.
#include "tiles.h"

#include <string.h>

static const vector TO_LIGHT = {0.48, 0.36, 0.8};

static void assert_follows_model(studio *s, lobe_maker *add, double share)
{
    uint32_t seed = 1;
    tile tiles[TILES];
    for (int i = 0; i < TILES; i++) {
        tiles[i] = random_tile(&seed);
        tiles[i].material.emissive[1] = i % 2 ? 0.1F : 0;
        if (i % 8 != 0) // some stay plain
            add(&seed, &tiles[i].material);
    }
    // One light is the sun, and the other a lamp.
    const vector to_lamp = {-0.8, 0, 0.6};
    set_daylight(s, (beam){TO_LIGHT, grey(2)}, grey(0));
    new_light(s, (culet_light_desc){.kind = CULET_LIGHT_DIRECTIONAL,
                                    .direction = {0.8F, 0, -0.6F},
                                    .color = {1, 1, 1}});
    show_tiles(s, tiles);
    for (int i = 0; i < TILES; i++) {
        const culet_material_desc *m = &tiles[i].material;
        surface_frame frame = tiles[i].frame;
        vector sum = times(VECTOR_OF(m->emissive), model_uncoated(m, frame.normal.z));
        sum = plus(sum, times(model_reflected(m, frame, frame.normal, FORWARDS, TO_LIGHT), 2));
        sum = plus(sum, model_reflected(m, frame, frame.normal, FORWARDS, to_lamp));
        assert_tile(tiles, i, sum, share, 2e-4);
    }
}

static void specular_and_ior(void **state)
{
    assert_follows_model(*state, add_specular, 0.004);
}

static void clearcoat(void **state)
{
    assert_follows_model(*state, add_clearcoat, 0.004);
}

static void iridescence(void **state)
{
    assert_follows_model(*state, add_iridescence, 0.004);
}

static void anisotropy(void **state)
{
    assert_follows_model(*state, add_anisotropy, 0.004);
}

// These two depend on the table of sheen's albedo, which is interpolated.
static void sheen(void **state)
{
    assert_follows_model(*state, add_sheen, 0.02);
}

static void all_at_once(void **state)
{
    assert_follows_model(*state, add_all, 0.02);
}

// An index of 1 blurs nothing, so it shows the black behind it and none of the tiles beside it.
static void add_transmission(uint32_t *seed, culet_material_desc *m)
{
    m->transmission = random_between(seed, 0.2, 1);
    m->ior = 1;
}

static void transmission_takes_the_place_of_diffuse_light(void **state)
{
    assert_follows_model(*state, add_transmission, 0.004);
}

// What the map does to the factors, if this is its only texel.
static void apply_texel(culet_material_desc *m, culet_map_kind kind, const float texel[4])
{
    float *const scaled[CULET_MAP_COUNT][4] = {
        [CULET_MAP_TRANSMISSION] = {&m->transmission},
        [CULET_MAP_SPECULAR] = {[3] = &m->specular},
        [CULET_MAP_SPECULAR_COLOR] = {m->specular_color, m->specular_color + 1,
                                      m->specular_color + 2},
        [CULET_MAP_CLEARCOAT] = {&m->clearcoat},
        [CULET_MAP_CLEARCOAT_ROUGHNESS] = {[1] = &m->clearcoat_roughness},
        [CULET_MAP_SHEEN_COLOR] = {m->sheen_color, m->sheen_color + 1, m->sheen_color + 2},
        [CULET_MAP_SHEEN_ROUGHNESS] = {[3] = &m->sheen_roughness},
        [CULET_MAP_IRIDESCENCE] = {&m->iridescence},
        [CULET_MAP_ANISOTROPY] = {[2] = &m->anisotropy},
    };
    for (int i = 0; i < 4; i++)
        if (scaled[kind][i])
            *scaled[kind][i] *= texel[i];
    float *range = m->iridescence_thickness;
    if (kind == CULET_MAP_IRIDESCENCE_THICKNESS)
        range[1] = range[0] + (range[1] - range[0]) * texel[1];
    if (kind == CULET_MAP_GLOSSINESS)
        m->roughness = 1 - (1 - m->roughness) * texel[3];
    if (kind == CULET_MAP_ANISOTROPY)
        m->anisotropy_rotation += atan2f(2 * texel[1] - 1, 2 * texel[0] - 1);
}

// The map's transform picks the second of its two texels.
static void each_map_feeds_its_own_factor(void **state)
{
    studio *s = *state;
    const uint8_t bytes[] = {9, 9, 9, 9, 110, 165, 230, 200};
    const float texel[] = {110 / 255.0F, 165 / 255.0F, 230 / 255.0F, 200 / 255.0F};
    const culet_map map = {new_texture(s, 2, 1, bytes, true),
                           {.nearest_when_magnified = true},
                           .transform = {0.25F, 0, 0, 1, 0.6F, 0}};
    const int kinds = CULET_MAP_COUNT - CULET_MAP_TRANSMISSION;
    uint32_t seed = 2;
    tile tiles[TILES];
    for (int i = 0; i < TILES; i++) {
        tiles[i] = random_tile(&seed);
        culet_material_desc *m = &tiles[i].material;
        int kind = CULET_MAP_TRANSMISSION + i % kinds;
        add_all(&seed, m);
        m->metallic /= 2;
        if (kind == CULET_MAP_TRANSMISSION)
            add_transmission(&seed, m);
        m->clearcoat_normal_scale = 0.7F;
        m->maps[kind] = map;
    }
    set_daylight(s, (beam){TO_LIGHT, grey(2)}, grey(0));
    show_tiles(s, tiles);
    for (int i = 0; i < TILES; i++) {
        culet_map_kind kind = CULET_MAP_TRANSMISSION + i % kinds;
        surface_frame frame = tiles[i].frame;
        vector coat = frame.normal;
        if (kind == CULET_MAP_CLEARCOAT_NORMAL)
            coat = unit(plus(plus(times(frame.tangent, 0.7 * (2 * texel[0] - 1)),
                                  times(frame.bitangent, 0.7 * (2 * texel[1] - 1))),
                             times(frame.normal, 2 * texel[2] - 1)));
        apply_texel(&tiles[i].material, kind, texel);
        vector light = model_reflected(&tiles[i].material, frame, coat, FORWARDS, TO_LIGHT);
        assert_tile(tiles, i, times(light, 2), 0.02, 2e-4);
    }
}

// Records of lobes are taken and given back as materials change.
static void lobes_come_and_go_with_updates(void **state)
{
    studio *s = *state;
    set_daylight(s, (beam){TO_LIGHT, grey(2)}, grey(0));
    const surface_frame frame = {{1, 0, 0}, {0, 1, 0}, FORWARDS};
    culet_material_desc desc = surface(grey(0.2), 0, 0.6);
    culet_material shown = new_material(s, desc), other = new_material(s, desc);
    culet_instance_desc quad = {.mesh = s->quad, .material = shown};
    s->instances[s->instance_count++] = culet_instance_create(s->renderer, &quad);
    uint32_t seed = 3;
    for (int round = 0; round < 8; round++) {
        culet_material_desc changed = surface(grey(0.2), 0, 0.6);
        if (round % 3 != 2)
            add_specular(&seed, &changed);
        assert_ok(s->f, culet_material_update(s->renderer, round % 2 ? other : shown, &changed));
        desc = round % 2 ? desc : changed;
        shoot(s);
        assert_color(s, CENTER, 1,
                     times(model_reflected(&desc, frame, FORWARDS, FORWARDS, TO_LIGHT), 2));
    }
}

static void bad_numbers_are_named(void **state)
{
    studio *s = *state;
    const size_t first = offsetof(culet_material_desc, transmission);
    for (size_t at = first; at < sizeof(culet_material_desc); at += sizeof(float)) {
        culet_material_desc desc = culet_material_defaults();
        memcpy((char *)&desc + at, &(float){NAN}, sizeof(float));
        assert_true(CULET_IS_NULL(culet_material_create(s->renderer, &desc)));
    }
    culet_material_desc desc = culet_material_defaults();
    desc.ior = 0.5F;
    assert_true(CULET_IS_NULL(culet_material_create(s->renderer, &desc)));
    assert_non_null(
        strstr(culet_last_error(s->renderer)->message, "ior is not between 1 and 1000"));
}

int run_lobes(void)
{
    const struct CMUnitTest lobes[] = {
        STUDIO_TEST(specular_and_ior),
        STUDIO_TEST(clearcoat),
        STUDIO_TEST(iridescence),
        STUDIO_TEST(anisotropy),
        STUDIO_TEST(sheen),
        STUDIO_TEST(all_at_once),
        STUDIO_TEST(transmission_takes_the_place_of_diffuse_light),
        STUDIO_TEST(each_map_feeds_its_own_factor),
        STUDIO_TEST(lobes_come_and_go_with_updates),
        STUDIO_TEST(bad_numbers_are_named),
    };
    return cmocka_run_group_tests(lobes, share_studio, NULL);
}
