// What one sprite looks like, and what becomes of bad ones.
#include "easel.h"

#include <math.h>
#include <string.h>

static const float quarter_turn = 1.57079633f;

static void assert_grey(const easel *e, int x, int y, int value)
{
    for (int c = 0; c < 3; c++)
        assert_float_equal(e->rgba[y][x][c], (float)value, 1);
}

static void a_unit_is_a_pixel_from_the_top_left(void **state)
{
    easel *e = *state;
    easel_check(e);
    easel_add(e, box(3, 5, 2, 1));
    easel_add(e, textured(e, box(10, 20, PATTERN_SIDE, PATTERN_SIDE), 0));
    culet_sprite_desc smooth = box(30, 20, PATTERN_SIDE, PATTERN_SIDE);
    smooth.texture = e->textures[0];
    easel_add(e, smooth);
    easel_check(e);
    assert_grey(e, 4, 5, 255);
    for (int y = 0; y < PATTERN_SIDE; y++) {
        assert_memory_equal(e->rgba[20 + y][10], e->patterns[0].rgba[y], PATTERN_SIDE * 4);
        assert_memory_equal(e->rgba[20 + y][30], e->patterns[0].rgba[y], PATTERN_SIDE * 4);
    }
}

static void a_texture_at_its_own_size_is_sharp_anywhere(void **state)
{
    easel *e = *state;
    for (int y = 0; y < HEIGHT; y += PATTERN_SIDE + 1)
        for (int x = 0; x < WIDTH; x += PATTERN_SIDE + 1) {
            culet_sprite_desc sprite = box((float)x, (float)y, PATTERN_SIDE, PATTERN_SIDE);
            sprite.texture = e->textures[0];
            easel_add(e, sprite);
        }
    easel_check(e);
}

static void blending_is_linear(void **state)
{
    easel *e = *state;
    easel_add(e, tinted(box(0, 0, 20, 20), 0, 0, 0, 1));
    easel_add(e, tinted(box(0, 0, 40, 10), 1, 1, 1, 0.5f));
    easel_add(e, tinted(textured(e, box(24, 4, 32, 32), 2), 1, 0.5f, 0.25f, 0.8f));
    easel_add(e, tinted(box(0, 0, WIDTH, HEIGHT), 1, 1, 1, 0));
    easel_check(e);
    assert_grey(e, 5, 5, 188);
}

static void neighbours_leave_no_seam_and_no_overlap(void **state)
{
    easel *e = *state;
    easel_add(e, tinted(box(0, 0, WIDTH, HEIGHT), 0, 0, 0, 1));
    // Their edges and diagonals pass through the centres of pixels.
    for (int y = -1; y < HEIGHT; y += 7)
        for (int x = -1; x < WIDTH; x += 7)
            easel_add(e, tinted(box((float)x + 0.5f, (float)y + 0.5f, 7, 7), 1, 1, 1, 0.5f));
    easel_render(e);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_grey(e, i % WIDTH, i / WIDTH, 188);
}

static void sprites_turn_clockwise_and_flip_about_the_pivot(void **state)
{
    easel *e = *state;
    culet_sprite_desc hand = box(30, 10, 20, 2);
    hand.rotation = quarter_turn;
    easel_add(e, hand);
    easel_check(e);
    assert_grey(e, 29, 29, 255);

    for (int way = 0; way < 8; way++) {
        easel_clear(e);
        culet_sprite_desc sprite =
            textured(e, box(32, 24, way & 1 ? -28 : 28, way & 2 ? -16 : 16), 0);
        memcpy(sprite.pivot, (float[]){0.25f, 0.75f}, sizeof sprite.pivot);
        sprite.rotation = way & 4 ? 0.6f : 0;
        easel_add(e, sprite);
        easel_check(e);
    }
}

static void uv_rectangles_follow_the_sampler(void **state)
{
    easel *e = *state;
    static const float parts[][4] = {{0.25f, 0.5f, 1, 0.75f}, {1, 1, 0, 0}, {-1, -0.5f, 2, 1.5f}};
    for (int way = 0; way < 6; way++) {
        easel_clear(e);
        for (int i = 0; i < 3; i++) {
            culet_sprite_desc sprite = textured(e, box(8, 16 * (float)i, 48, 16), 1);
            memcpy(sprite.uv, parts[i], sizeof sprite.uv);
            sprite.sampler.wrap_u = (culet_wrap)(way % 3);
            sprite.sampler.wrap_v = (culet_wrap)((way + 1) % 3);
            sprite.sampler.nearest_when_magnified = way < 3;
            easel_add(e, sprite);
        }
        easel_check(e);
    }
}

static void clips_keep_the_pixels_whose_centres_they_hold(void **state)
{
    easel *e = *state;
    static const float clips[][4] = {
        {2, 3, 12, 9}, {20.4f, 3.6f, 30.6f, 9.4f}, {-50, 30, 9, 1e9f}, {40, 9, 40, 20}};
    for (size_t i = 0; i < sizeof clips / sizeof *clips; i++) {
        culet_sprite_desc sprite = box(32, -60, 120, 120);
        sprite.rotation = quarter_turn / 2;
        sprite.clips = true;
        memcpy(sprite.clip, clips[i], sizeof sprite.clip);
        easel_add(e, sprite);
    }
    easel_add(e, tinted(box(40, 30, 9, 9), 1, 0, 0, 1));
    easel_check(e);
}

static void a_destroyed_texture_lasts_while_sprites_use_it(void **state)
{
    easel *e = *state;
    const culet_sprite_desc desc = textured(e, box(8, 8, 16, 16), 0);
    culet_sprite sprite = easel_add(e, desc);
    assert_ok(e->f, culet_texture_destroy(e->renderer, desc.texture));
    const culet_texture_desc other = {.width = 1, .height = 1, .pixels = (uint8_t[4]){0}};
    for (int frame = 0; frame <= CULET_MAX_FRAMES_IN_FLIGHT; frame++) {
        assert_false(CULET_IS_NULL(culet_texture_create(e->renderer, &other)));
        easel_check(e);
    }
    assert_int_equal(culet_sprite_update(e->renderer, sprite, &desc), CULET_ERROR_HANDLE);

    // Its last sprite goes while a frame is still drawing it.
    assert_ok(e->f, culet_render(e->renderer, &e->view, 1));
    easel_clear(e);
    easel_check(e);
}

static void stale_handles_are_refused(void **state)
{
    easel *e = *state;
    culet_renderer *r = e->renderer;
    const culet_sprite_desc wrong = box(0, 0, WIDTH, HEIGHT);
    culet_canvas gone = culet_canvas_create(r);
    culet_sprite stale[4] = {culet_sprite_create(r, gone, &wrong), easel_add(e, wrong)};
    assert_ok(e->f, culet_canvas_destroy(r, gone));
    easel_clear(e);
    stale[2] = culet_sprite_create(r, e->canvas, &wrong);
    assert_ok(e->f, culet_sprites_destroy(r, (culet_sprite[]){stale[2], stale[2]}, 2));

    assert_false(CULET_IS_NULL(culet_canvas_create(r)));
    for (int i = 0; i < 4; i++) {
        const culet_sprite pair[] = {easel_add(e, box(9 * (float)i, 4, 5, 5)), stale[i]};
        const culet_sprite_desc descs[] = {wrong, wrong};
        assert_int_equal(culet_sprites_update(r, pair, descs, 2), CULET_ERROR_HANDLE);
        assert_int_equal(culet_sprites_destroy(r, pair, 2), CULET_ERROR_HANDLE);
    }
    assert_true(CULET_IS_NULL(culet_sprite_create(r, gone, &wrong)));
    assert_int_equal(culet_canvas_clear(r, gone), CULET_ERROR_HANDLE);
    assert_int_equal(culet_canvas_set_camera(r, gone, &(culet_canvas_camera){0}),
                     CULET_ERROR_HANDLE);
    assert_int_equal(culet_canvas_destroy(r, gone), CULET_ERROR_HANDLE);
    easel_check(e);
}

static void values_that_are_not_finite_change_nothing(void **state)
{
    easel *e = *state;
    culet_sprite sprite = easel_add(e, box(4, 4, 8, 8));
    for (int i = 0; i < 14; i++) {
        culet_sprite_desc descs[2] = {box(0, 0, 30, 30), box(0, 0, 30, 30)}, *bad = &descs[1];
        float *fields[] = {&bad->position[1], &bad->size[0], &bad->pivot[1], &bad->rotation,
                           &bad->color[3],    &bad->uv[2],   &bad->clip[3]};
        bad->clips = true;
        *fields[i / 2] = i % 2 ? NAN : INFINITY;
        assert_int_equal(culet_sprites_create(e->renderer, e->canvas, descs, 2, NULL),
                         CULET_ERROR_ARGUMENT);
        assert_int_equal(culet_sprite_update(e->renderer, sprite, bad), CULET_ERROR_ARGUMENT);
    }
    const culet_canvas_camera camera = {.zoom = NAN};
    assert_int_equal(culet_canvas_set_camera(e->renderer, e->canvas, &camera),
                     CULET_ERROR_ARGUMENT);
    easel_check(e);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EASEL_TEST(a_unit_is_a_pixel_from_the_top_left),
        EASEL_TEST(a_texture_at_its_own_size_is_sharp_anywhere),
        EASEL_TEST(blending_is_linear),
        EASEL_TEST(neighbours_leave_no_seam_and_no_overlap),
        EASEL_TEST(sprites_turn_clockwise_and_flip_about_the_pivot),
        EASEL_TEST(uv_rectangles_follow_the_sampler),
        EASEL_TEST(clips_keep_the_pixels_whose_centres_they_hold),
        EASEL_TEST(a_destroyed_texture_lasts_while_sprites_use_it),
        EASEL_TEST(stale_handles_are_refused),
        EASEL_TEST(values_that_are_not_finite_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
