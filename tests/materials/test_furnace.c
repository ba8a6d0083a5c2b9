// Under a light of 1 from all around, nothing is brighter, and what absorbs nothing vanishes.
#include "tiles.h"

static const double HALF_STEP = 0.002; // allows for the light image's 16-bit floats

static void open_furnace(studio *s)
{
    set_daylight(s, (beam){FORWARDS, grey(0)}, grey(1));
    s->views.desc.look.plain_background = false;
}

static void add_nothing(uint32_t *seed, culet_material_desc *m)
{
    m->roughness = random_between(seed, 0, 0.2);
}

static void add_glass(uint32_t *seed, culet_material_desc *m)
{
    m->transmission = fminf(random_between(seed, 0.2, 1.5), 1);
    m->thickness = fmaxf(random_between(seed, -0.1, 0.1), 0);
}

static void add_all_and_glass(uint32_t *seed, culet_material_desc *m)
{
    add_all(seed, m);
    add_glass(seed, m);
}

static lobe_maker *const LOBES[] = {add_nothing, add_specular,   add_clearcoat,
                                    add_sheen,   add_anisotropy, add_iridescence,
                                    add_all,     add_glass,      add_all_and_glass};

static void show_white_tiles(studio *s, lobe_maker *add, bool is_tinted, tile tiles[TILES])
{
    uint32_t seed = 4;
    for (int i = 0; i < TILES; i++) {
        tiles[i] = random_tile(&seed);
        culet_material_desc *m = &tiles[i].material;
        store_floats(m->base_color, grey(1));
        add(&seed, m);
        if (!is_tinted) {
            store_floats(m->specular_color, grey(m->specular_color[0]));
            store_floats(m->sheen_color, grey(m->sheen_color[0]));
        }
    }
    open_furnace(s);
    show_tiles(s, tiles);
}

// A film always tints, so that only its strongest channel loses nothing.
static void white_surfaces_vanish(void **state)
{
    tile tiles[TILES];
    for (size_t lobe = 0; lobe < COUNT_OF(LOBES); lobe++) {
        show_white_tiles(*state, LOBES[lobe], false, tiles);
        for (int i = 0; i < TILES; i++) {
            vector *light = &tiles[i].light;
            if (tiles[i].material.iridescence > 0)
                *light = grey(fmax(light->x, fmax(light->y, light->z)));
            assert_tile(tiles, i, grey(1), 0, HALF_STEP);
        }
    }
}

static void tinted_lobes_add_no_light(void **state)
{
    tile tiles[TILES];
    for (size_t lobe = 0; lobe < COUNT_OF(LOBES); lobe++) {
        show_white_tiles(*state, LOBES[lobe], true, tiles);
        for (int i = 0; i < TILES; i++)
            assert_tile(tiles, i, grey(0.5), 0, 0.5 + HALF_STEP);
    }
}

// Conservation alone would hold with any table. These three check what is in it.
static void mirrors_follow_fresnel(void **state)
{
    uint32_t seed = 5;
    tile tiles[TILES];
    for (int i = 0; i < TILES; i++) {
        tiles[i] = random_tile(&seed);
        tiles[i].material.metallic = 1;
        tiles[i].material.roughness = 0;
    }
    open_furnace(*state);
    show_tiles(*state, tiles);
    for (int i = 0; i < TILES; i++) {
        double grazing = pow(1 - tiles[i].frame.normal.z, 5);
        assert_tile(tiles, i, mixed(VECTOR_OF(tiles[i].material.base_color), grey(1), grazing), 0,
                    HALF_STEP);
    }
}

// What one bounce misses of white light goes on to further ones, each tinted by the mean Fresnel.
static void rough_metal_reflects_its_integral(void **state)
{
    uint32_t seed = 6;
    tile tiles[TILES];
    for (int i = 0; i < TILES; i++) {
        tiles[i] = random_tile(&seed);
        tiles[i].material = surface(grey(random_between(&seed, 0, 0.8)), 1, 0.3 + 0.1 * (i % 8));
    }
    open_furnace(*state);
    show_tiles(*state, tiles);
    for (int i = 0; i < TILES; i++) {
        double f0 = tiles[i].material.base_color[0], roughness = tiles[i].material.roughness;
        double facing = tiles[i].frame.normal.z;
        double kept = (f0 + (1 - f0) / 21) * (1 - model_ggx_albedo(roughness, 1, facing));
        assert_tile(tiles, i, grey(model_ggx_albedo(roughness, f0, facing) / (1 - kept)), 0.015,
                    0.002);
    }
}

static void sheen_on_black_reflects_its_integral(void **state)
{
    uint32_t seed = 7;
    tile tiles[TILES];
    for (int i = 0; i < TILES; i++) {
        tiles[i] = random_tile(&seed);
        tiles[i].material = surface(grey(0), 0, 1);
        tiles[i].material.specular = 0;
        add_sheen(&seed, &tiles[i].material);
    }
    open_furnace(*state);
    show_tiles(*state, tiles);
    for (int i = 0; i < TILES; i++) {
        const culet_material_desc *m = &tiles[i].material;
        double albedo = model_sheen_albedo(m->sheen_roughness, tiles[i].frame.normal.z);
        assert_tile(tiles, i, times(VECTOR_OF(m->sheen_color), albedo), 0.02, 0.001);
    }
}

int run_furnace(void)
{
    const struct CMUnitTest furnace[] = {
        STUDIO_TEST(white_surfaces_vanish),
        STUDIO_TEST(tinted_lobes_add_no_light),
        STUDIO_TEST(mirrors_follow_fresnel),
        STUDIO_TEST(rough_metal_reflects_its_integral),
        STUDIO_TEST(sheen_on_black_reflects_its_integral),
    };
    return cmocka_run_group_tests(furnace, share_studio, NULL);
}
