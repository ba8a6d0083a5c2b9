// Panoramas, from inside a room whose six walls have the ids 1 to 6.
#include "views.h"

#include <math.h>
#include <stdlib.h>

#define TURN 6.283185307179586

static const vector WALLS[] = {{2, 0, 0},  {-3, 0, 0}, {0, 1.5, 0},
                               {0, -1, 0}, {0, 0, 4},  {0, 0, -2.5}};

static void enter_room(studio *s)
{
    for (size_t i = 0; i < COUNT_OF(WALLS); i++) {
        vector out = unit(WALLS[i]);
        vector half = {out.x ? 0.5 : 9, out.y ? 0.5 : 9, out.z ? 0.5 : 9};
        put_box(s, plus(WALLS[i], times(out, 0.5)), half);
    }
    s->views.desc.width = 2 * SIZE;
    s->views.desc.camera = (culet_camera){.forward = {1, 0, 0}, .panorama = true};
}

static vector direction_at(pixel p)
{
    double longitude = ((p.x + 0.5) / (2 * SIZE) - 0.5) * TURN;
    double latitude = (0.5 - (p.y + 0.5) / SIZE) * TURN / 2;
    return (vector){cos(latitude) * cos(longitude), sin(latitude), cos(latitude) * sin(longitude)};
}

static double distance_to_wall(size_t wall, vector way)
{
    double towards = dot(way, WALLS[wall]);
    return towards > 0 ? dot(WALLS[wall], WALLS[wall]) / towards : INFINITY;
}

static void each_pixel_looks_its_own_way(void **state)
{
    studio *s = *state;
    enter_room(s);
    s->views.desc.outputs = 1 << CULET_NORMALS;
    shoot(s);
    float *normals = read_output(s, CULET_NORMALS, 12);
    uint32_t strays = 0; // at the corners of the room, within a pixel
    for (EACH_PIXEL(s, p)) {
        size_t wall = id_at(s, p) - 1;
        assert_uint_in_range(wall, 0, COUNT_OF(WALLS) - 1);
        double own = distance_to_wall(wall, direction_at(p));
        double nearest = own;
        for (size_t i = 0; i < COUNT_OF(WALLS); i++)
            nearest = fmin(nearest, distance_to_wall(i, direction_at(p)));
        strays += own > nearest;
        assert_true(own < 1.15 * nearest);
        assert_float_equal(depth_at(s, p), own, 1e-3 * own);
        const float *normal = normals + 3 * ((size_t)p.y * s->shot.width + p.x);
        assert_float_equal(dot((vector){normal[0], normal[1], normal[2]}, unit(WALLS[wall])), -1,
                           1e-5);
    }
    assert_true(strays < 2 * SIZE * SIZE / 50);
    assert_int_equal(s->shot.stats.counts.candidates, 6 * COUNT_OF(WALLS));
    free(normals);
}

// The rays just above the horizon have samples on the floor, whose plane they meet behind the eye.
static void a_tiny_one_has_the_depth_of_what_it_shows(void **state)
{
    studio *s = *state;
    put_box(s, (vector){0, -1.5, 0}, (vector){400, 0.5, 400});
    s->views.desc.width = 17;
    s->views.desc.height = 8;
    for (int step = 0; step < 8; step++) {
        s->views.desc.camera = (culet_camera){.forward = {1, 0.05 * step, 0}, .panorama = true};
        shoot(s);
        assert_true(picture_count(&s->shot, 1) > 0);
        for (EACH_PIXEL(s, p))
            assert_true(id_at(s, p) == 0 || depth_at(s, p) < 1000);
    }
}

static void motion_goes_the_short_way_round(void **state)
{
    studio *s = *state;
    enter_room(s);
    s->views.desc.outputs = 1 << CULET_MOTION;
    shoot(s);
    s->views.desc.camera.forward[2] = tan(3 * TURN / (2 * SIZE)); // 3 pixels to the right
    assert_replays(s);
    float *motion = read_output(s, CULET_MOTION, 8);
    for (size_t i = 0; i < (size_t)2 * SIZE * SIZE; i++) {
        assert_float_equal(motion[2 * i], 3, 0.02);
        assert_float_equal(motion[2 * i + 1], 0, 0.02);
    }
    free(motion);
}

static void it_is_culled_and_explained(void **state)
{
    studio *s = *state;
    enter_room(s);
    culet_instance outside = put_box(s, (vector){-20, 0, 0}, grey(1));
    shoot(s);
    culet_explanation hidden = explain(s, outside);
    assert_int_equal(hidden.fate, CULET_FATE_OCCLUDED);
    assert_int_equal(hidden.hiders[0].id, 2);
    uint32_t pixels = explain(s, s->instances[3]).pixels;
    assert_int_equal(pixels, picture_count(&s->shot, 4));

    s->views.desc.camera.panorama = false;
    shoot(s);
    assert_string_equal(s->shot.stats.history_reset, "projection changed");
    assert_int_equal(id_at(s, (pixel){SIZE, MIDDLE}), 1);
}

static void a_batch_may_mix_them_with_other_cameras(void **state)
{
    studio *s = *state;
    enter_room(s);
    const culet_camera cameras[] = {{.forward = {0, 1, 1}},
                                    {.forward = {1, 0, 1}},
                                    s->views.desc.camera,
                                    {.forward = {-1, 0, 0}}};
    const culet_batch_desc desc = {.width = 2 * SIZE,
                                   .height = SIZE,
                                   .capacity = COUNT_OF(cameras),
                                   .look = s->views.desc.look};
    culet_batch batch = culet_batch_create(s->renderer, &desc);
    const void *depths;
    assert_ok(s->f, culet_batch_render(s->renderer, batch, cameras, COUNT_OF(cameras)));
    assert_ok(s->f, culet_batch_map(s->renderer, batch, CULET_DEPTH, CULET_WAIT, &depths));
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        const size_t bytes = sizeof(float) * 2 * SIZE * SIZE;
        s->views.desc.camera = cameras[i];
        shoot(s);
        assert_memory_equal((const char *)depths + i * bytes, s->shot.depth, bytes);
    }
    assert_ok(s->f, culet_batch_destroy(s->renderer, batch));
}

int test_panorama(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_pixel_looks_its_own_way),
        STUDIO_TEST(a_tiny_one_has_the_depth_of_what_it_shows),
        STUDIO_TEST(motion_goes_the_short_way_round),
        STUDIO_TEST(it_is_culled_and_explained),
        STUDIO_TEST(a_batch_may_mix_them_with_other_cameras),
    };
    return cmocka_run_group_tests(tests, views_studio, NULL);
}
