// What a frame draws, against values worked out by hand.
#include "fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 64, CENTER = SIZE / 2 * SIZE + SIZE / 2 };

// Eight pixels a unit, looking down -Z from z = 10.
static const culet_view_desc flat_view = {
    .width = SIZE,
    .height = SIZE,
    .camera = {.position = {0, 0, 10}, .ortho_height = 8, .far_plane = 100},
};

static void an_empty_scene_has_defined_pictures(void **state)
{
    mode_views views = mode_views_create(*state, flat_view);
    for (int frame = 0; frame < 2; frame++) {
        picture p = render_all_modes(*state, &views);
        assert_int_equal(picture_count(&p, 0), SIZE * SIZE);
        assert_true(isinf(p.depth[CENTER]));
        assert_int_equal(p.rgba[4 * CENTER + 3], 255);
        assert_int_equal(p.stats.triangles, 0);
        picture_free(&p);
    }
}

static void a_cube_lands_on_its_pixels_at_its_distance(void **state)
{
    fixture *f = *state;
    add_scaled(f, (culet_instance_desc){.mesh = f->cube, .position = {2, 1, 0}, .id = 7}, 1, 2, 3);
    mode_views views = mode_views_create(f, flat_view);
    picture p = render_all_modes(f, &views);
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            bool covered = x >= 40 && x < 56 && y >= 8 && y < 40;
            assert_int_equal(p.ids[y * SIZE + x], covered ? 7 : 0);
            assert_true(covered ? fabsf(p.depth[y * SIZE + x] - 7) < 1e-4F
                                : isinf(p.depth[y * SIZE + x]));
        }
    }
    assert_int_equal(p.stats.triangles, 12);
    picture_free(&p);
}

static void perspective_depth_is_distance_along_the_axis(void **state)
{
    fixture *f = *state;
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {0, 0, -25}}, 99, 99, 1);
    const double far_planes[] = {0, 26, 24};
    for (size_t i = 0; i < 3; i++) {
        mode_views views = mode_views_create(
            f, (culet_view_desc){.width = 33, .height = 17, .camera.far_plane = far_planes[i]});
        picture p = render_all_modes(f, &views);
        for (int pixel = 0; pixel < 33 * 17; pixel++)
            assert_true(far_planes[i] == 24 ? isinf(p.depth[pixel])
                                            : fabsf(p.depth[pixel] - 25) < 1e-4F);
        picture_free(&p);
    }
}

static void mirroring_keeps_the_front_in_front(void **state)
{
    fixture *f = *state;
    culet_material_desc both = culet_material_defaults();
    both.double_sided = true;
    culet_material double_sided = culet_material_create(f->renderer, &both);
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {-3, 0, 0}, .id = 1}, 1, 1,
               1);
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {-1, 0, 0}, .id = 2}, -1, 1,
               1);
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {1, 0, 0}, .id = 3}, 1, 1,
               -1);
    add_scaled(f,
               (culet_instance_desc){
                   .mesh = f->square, .material = double_sided, .position = {3, 0, 0}, .id = 4},
               1, 1, -1);
    mode_views views = mode_views_create(f, flat_view);
    picture p = render_all_modes(f, &views);
    assert_int_equal(picture_count(&p, 1), 256);
    assert_int_equal(picture_count(&p, 2), 256);
    assert_int_equal(picture_count(&p, 3), 0);
    assert_int_equal(picture_count(&p, 4), 256);
    assert_memory_equal(&p.rgba[(size_t)4 * (CENTER - 24)], &p.rgba[(size_t)4 * (CENTER - 8)], 4);
    picture_free(&p);
}

static picture draw_site_at(double offset)
{
    fixture *f = fixture_open((culet_renderer_desc){0});
    for (int i = 0; i < 20; i++)
        add_scaled(
            f, (culet_instance_desc){.mesh = f->cube, .position = {offset + i / 64.0, offset, -i}},
            0.1F * (float)(i + 1), 0.05F * (float)(i + 1), 0.1F);
    mode_views views = mode_views_create(
        f, (culet_view_desc){.width = 160,
                             .height = 90,
                             .camera.position = {offset + 0.125, offset + 0.0625, 1}});
    picture p = render_all_modes(f, &views);
    fixture_close(f);
    return p;
}

static void a_distant_site_draws_as_at_the_origin(void **state)
{
    (void)state;
    picture near_origin = draw_site_at(0);
    picture distant = draw_site_at(6e6);
    assert_true(picture_count(&near_origin, 0) < 160 * 90 - 50);
    assert_memory_equal(near_origin.raw_depth, distant.raw_depth, sizeof(float) * 160 * 90);
    picture_free(&near_origin);
    picture_free(&distant);
}

static void blended_surfaces_go_far_to_near_and_stay_out_of_depth(void **state)
{
    fixture *f = *state;
    culet_material red = add_material(f, 1, 0, 0, 0.9F);
    culet_material green = add_material(f, 0, 1, 0, 0.9F);
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {0, 0, -50}, .id = 9}, 1, 1,
               1);
    // More than two tiles of the sort, the nearest in the middle of the slots.
    for (int i = 0; i < 700; i++)
        add_scaled(
            f,
            (culet_instance_desc){.mesh = f->square,
                                  .material = i == 300 ? green : red,
                                  .position = {0, 0, i == 300 ? 1 : -(i * 37 % 700) / 100.0}},
            1, 1, 1);
    mode_views views = mode_views_create(f, flat_view);
    for (int frame = 0; frame < 2; frame++) {
        picture p = render_all_modes(f, &views);
        assert_int_equal(p.ids[CENTER], 9);
        assert_true(fabsf(p.depth[CENTER] - 60) < 1e-3F);
        assert_true(p.rgba[4 * CENTER + 1] > 2 * p.rgba[(size_t)4 * CENTER]);
        assert_int_equal(p.stats.triangles, 2 * 701);
        picture_free(&p);
    }
}

static void colours_over_a_transparent_background_are_straight(void **state)
{
    fixture *f = *state;
    culet_material_desc glass = culet_material_defaults();
    glass.base_color[1] = glass.base_color[3] = 0.5F;
    glass.alpha_mode = CULET_ALPHA_BLEND;
    glass.unlit = true;
    add_scaled(f,
               (culet_instance_desc){.mesh = f->square,
                                     .material = culet_material_create(f->renderer, &glass)},
               1, 1, 1);
    mode_views views = mode_views_create(f, flat_view);
    views.desc.look = (culet_look){.plain_background = true, .background = {0, 1, 0, 0}};
    picture p = render_all_modes(f, &views);
    const int expected[] = {255, 188, 255, 128};
    for (int i = 0; i < 4; i++)
        assert_true(abs(p.rgba[4 * CENTER + i] - expected[i]) <= 2);
    assert_int_equal(p.rgba[3], 0);
    picture_free(&p);
}

static void what_a_door_hid_appears_through_post_as_it_opens(void **state)
{
    fixture *f = *state;
    culet_instance door = add_scaled(f, (culet_instance_desc){.mesh = f->square, .id = 1}, 3, 3, 1);
    add_scaled(f, (culet_instance_desc){.mesh = f->cube, .position = {0, 0, -5}, .id = 2}, 1, 1, 1);
    mode_views views = mode_views_create(f, flat_view);

    picture p = render_all_modes(f, &views);
    assert_string_equal(p.stats.history_reset, "first frame");
    assert_int_equal(p.stats.counts.history_invalid, 2);
    picture_free(&p);

    p = render_all_modes(f, &views);
    assert_null(p.stats.history_reset);
    assert_int_equal(p.stats.counts.main, 1);
    assert_int_equal(p.stats.counts.post_occluded, 1);
    picture_free(&p);

    const culet_transform open = {{6, 0, 0}, {3, 0, 0, 0, 3, 0, 0, 0, 1}};
    assert_ok(f, culet_instance_move(f->renderer, door, &open));
    p = render_all_modes(f, &views);
    assert_int_equal(p.stats.counts.main, 1);
    assert_int_equal(p.stats.counts.post_visible, 1);
    assert_int_equal(picture_count(&p, 2), 256);
    picture_free(&p);
}

static void a_viewport_draws_as_a_view_of_its_size(void **state)
{
    fixture *f = *state;
    add_scaled(f, (culet_instance_desc){.mesh = f->cube, .position = {1, 0.5, -6}}, 1, 1, 1);
    mode_views alone = mode_views_create(f, (culet_view_desc){.width = 21, .height = 13});
    mode_views inset = mode_views_create(
        f, (culet_view_desc){.width = 40, .height = 30, .viewport = {7, 9, 21, 13}});
    picture small = render_all_modes(f, &alone);
    picture large = render_all_modes(f, &inset);
    assert_true(picture_count(&small, 1) > 0);
    assert_int_equal(picture_count(&large, 1), picture_count(&small, 1));
    for (size_t y = 0; y < 13; y++)
        assert_memory_equal(&large.depth[(y + 9) * 40 + 7], &small.depth[y * 21],
                            21 * sizeof(float));
    picture_free(&small);
    picture_free(&large);
}

static void an_opened_picture_outlasts_frames_and_other_readbacks(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {0, 0, -4}}, 1, 1, 1);
    culet_view view = culet_view_create(r, &(culet_view_desc){.width = 1, .height = 1});
    assert_ok(f, culet_render(r, &view, 1));
    culet_readback readback = culet_view_request(r, view, CULET_DEPTH);
    const culet_picture *opened;
    assert_ok(f, culet_readback_open(r, readback, CULET_WAIT, &opened));

    assert_ok(f, culet_view_set_camera(r, view, &(culet_camera){.position = {0, 0, 1}}));
    assert_ok(f, culet_render(r, &view, 1));
    for (int i = 0; i < 40; i++)
        assert_false(CULET_IS_NULL(culet_view_request(r, view, CULET_DEPTH)));
    float depth;
    culet_error error;
    assert_int_equal(culet_picture_read(opened, &depth, 3, &error), CULET_ERROR_ARGUMENT);
    assert_int_equal(error.code, CULET_ERROR_ARGUMENT);
    assert_int_equal(culet_picture_read(opened, &depth, sizeof depth, NULL), CULET_OK);
    assert_float_equal(depth, 4, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_opened_picture_outlasts_frames_and_other_readbacks),
        FIXTURE_TEST(an_empty_scene_has_defined_pictures),
        FIXTURE_TEST(a_cube_lands_on_its_pixels_at_its_distance),
        FIXTURE_TEST(perspective_depth_is_distance_along_the_axis),
        FIXTURE_TEST(mirroring_keeps_the_front_in_front),
        cmocka_unit_test(a_distant_site_draws_as_at_the_origin),
        FIXTURE_TEST(blended_surfaces_go_far_to_near_and_stay_out_of_depth),
        FIXTURE_TEST(colours_over_a_transparent_background_are_straight),
        FIXTURE_TEST(what_a_door_hid_appears_through_post_as_it_opens),
        FIXTURE_TEST(a_viewport_draws_as_a_view_of_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
