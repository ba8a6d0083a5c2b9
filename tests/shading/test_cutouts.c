// Textures whose alpha cuts or blends, near and far.
#include "studio.h"

#include "dice.h"

#include <culet/culet_canvas.h>

#include <string.h>

enum { SIDE = 256 };

static const uint8_t LEAF[4] = {240, 200, 40, 255}, CLEAR[4] = {0, 0, 255, 0};

static vector linear_of(const uint8_t texel[4])
{
    return (vector){linear_of_byte(texel[0]), linear_of_byte(texel[1]), linear_of_byte(texel[2])};
}

// Squares of 8 texels, of which about `share` are solid. Gives their true share.
static culet_texture new_foliage(studio *s, double *share)
{
    static uint8_t texels[SIDE][SIDE][4];
    uint32_t solid = 0;
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            dice d = {y / 8 * SIDE + x / 8};
            bool is_solid = between(&d, 0, 1) < *share;
            memcpy(texels[y][x], is_solid ? LEAF : CLEAR, 4);
            solid += is_solid;
        }
    }
    *share = (double)solid / (SIDE * SIDE);
    return new_texture(s, SIDE, SIDE, texels, false);
}

static culet_material_desc tiled(culet_texture texture, culet_alpha_mode mode, float repeats)
{
    culet_material_desc material = unlit(grey(1));
    material.alpha_mode = mode;
    culet_map *map = &material.maps[CULET_MAP_BASE_COLOR];
    map->texture = texture;
    memcpy(map->transform, (float[]){repeats, repeats / 7, -repeats / 5, repeats, 0, 0},
           sizeof map->transform);
    return material;
}

static void a_mask_keeps_its_coverage_and_colour_at_any_distance(void **state)
{
    studio *s = *state;
    for (int tenths = 1; tenths <= 9; tenths += 4) {
        double share = tenths / 10.0;
        culet_texture foliage = new_foliage(s, &share);
        for (int step = 0; step < 4; step++) {
            show(s, s->quad, tiled(foliage, CULET_ALPHA_MASK, 1.13F * (float)(1 << 2 * step)));
            assert_float_equal((double)picture_count(&s->shot, 1) / (SIZE * SIZE), share, 0.02);
            for (EACH_PIXEL(s, p))
                assert_color(s, p, 1.5, id_at(s, p) ? linear_of(LEAF) : grey(0));
        }
    }
}

static void a_magnified_mask_has_no_fringe(void **state)
{
    studio *s = *state;
    double share = 0.5;
    show(s, s->quad, tiled(new_foliage(s, &share), CULET_ALPHA_MASK, 0.1F));
    assert_uint_in_range(picture_count(&s->shot, 1), SIZE, SIZE * (SIZE - 1));
    for (EACH_PIXEL(s, p))
        assert_color(s, p, 1.5, id_at(s, p) ? linear_of(LEAF) : grey(0));
}

static void a_far_mask_casts_its_share_of_shadow(void **state)
{
    studio *s = *state;
    const beam sun = {unit((vector){1, 0, 1}), grey(3)};
    set_daylight(s, sun, grey(0));
    s->views.desc.look.no_shadows = false;
    const culet_material_desc floor = surface(grey(0.8), 0, 1);
    double share = 0.3;
    put(s, s->quad, floor, placed(grey(0), 1));
    put(s, s->quad, tiled(new_foliage(s, &share), CULET_ALPHA_MASK, 31.7F),
        placed((vector){4, 0, 4}, 2));
    shoot(s);
    double sum = 0;
    for (EACH_PIXEL(s, p))
        sum += linear_of_byte(bytes_at(&s->shot, p)[0]);
    double lit = reflected(&floor, FORWARDS, FORWARDS, sun).x;
    assert_float_equal(sum / (SIZE * SIZE) / lit, 1 - share, 0.04);
}

// The uses come one after the other, so the texture is there before its alpha matters.
static void clear_texels_show_only_where_alpha_is_ignored(void **state)
{
    studio *s = *state;
    double share = 0.3;
    culet_texture foliage = new_foliage(s, &share);
    for (int turn = 0; turn < 4; turn++) {
        bool blends = turn % 2;
        culet_material_desc material =
            tiled(foliage, blends ? CULET_ALPHA_BLEND : CULET_ALPHA_OPAQUE, 200);
        material.base_color[3] = 0.999F; // nowhere solid, so that its alpha has mips
        show(s, s->quad, material);
        assert_color(s, CENTER, 2,
                     mixed(blends ? grey(0) : linear_of(CLEAR), linear_of(LEAF), share));
    }
}

static void clear_texels_do_not_tint_a_sprite(void **state)
{
    studio *s = *state;
    double share = 0.3;
    culet_sprite_desc sprite = culet_sprite_defaults();
    sprite.texture = new_foliage(s, &share);
    sprite.size[0] = sprite.size[1] = SIZE;
    sprite.uv[2] = sprite.uv[3] = 200;
    culet_canvas canvas = s->views.desc.canvases[0] = culet_canvas_create(s->renderer);
    assert_ok(s->f, culet_sprites_create(s->renderer, canvas, &sprite, 1, NULL));
    shoot(s);
    assert_color(s, ((pixel){4, 4}), 2, times(linear_of(LEAF), share));
    assert_ok(s->f, culet_canvas_destroy(s->renderer, canvas));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_mask_keeps_its_coverage_and_colour_at_any_distance),
        STUDIO_TEST(a_magnified_mask_has_no_fringe),
        STUDIO_TEST(a_far_mask_casts_its_share_of_shadow),
        STUDIO_TEST(clear_texels_show_only_where_alpha_is_ignored),
        STUDIO_TEST(clear_texels_do_not_tint_a_sprite),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
