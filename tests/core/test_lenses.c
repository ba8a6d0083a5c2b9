// Pictures that are off centre, have unequal focal lengths, or are jittered.
#include "fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 96, HEIGHT = 64 };

static picture draw(fixture *f, culet_view_desc desc)
{
    mode_views views = mode_views_create(f, desc);
    picture first = render_all_modes(f, &views);
    picture_free(&first);
    return render_all_modes(f, &views);
}

static void a_pinhole_is_as_the_header_says(void **state)
{
    fixture *f = *state;
    const double fx = 70;
    const double fy = 110;
    const double cx = 20;
    const double cy = 45;
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {3, 2, -10}}, 2, 1, 1);
    const culet_camera camera = {.fov_y = 2 * atan(HEIGHT / (2 * fy)),
                                 .aspect = WIDTH * fy / (HEIGHT * fx),
                                 .shift = {0.5 - cx / WIDTH, cy / HEIGHT - 0.5}};
    picture p = draw(f, (culet_view_desc){.width = WIDTH, .height = HEIGHT, .camera = camera});
    for (uint32_t row = 0; row < HEIGHT; row++) {
        for (uint32_t column = 0; column < WIDTH; column++) {
            double x = (column + 0.5 - cx) / fx * 10;
            double y = (cy - row - 0.5) / fy * 10;
            bool is_inside = fabs(x - 3) < 2 && fabs(y - 2) < 1;
            assert_int_equal(p.ids[row * WIDTH + column], is_inside);
            assert_true(!is_inside || fabs(p.depth[row * WIDTH + column] - 10.0) < 1e-4);
        }
    }
    assert_int_equal(picture_count(&p, 1), 28 * 22);
    picture_free(&p);
}

static culet_view_desc set_scene(fixture *f, bool is_orthographic)
{
    add_scaled(f, (culet_instance_desc){.mesh = f->cube, .position = {0, -1.1, 0}}, 6, 0.1F, 6);
    for (int i = 0; i < 5; i++)
        add_scaled(f,
                   (culet_instance_desc){.mesh = f->cube, .position = {2.1 * i - 4, 0, i % 3 - 1}},
                   0.6F, 1, 0.6F);
    return (culet_view_desc){
        .width = WIDTH,
        .height = HEIGHT,
        .camera = {{2, 4, 9},
                   {-2, -4, -9},
                   .ortho_height = is_orthographic ? 8 : 0,
                   .far_plane = 50},
        .look.no_ambient_occlusion = true, // which knows only what a picture shows
    };
}

// `part` shows what `whole` does from a pixel on, but for the edges of things and of shadows.
static void assert_is_part(const picture *part, const picture *whole, uint32_t x, uint32_t y)
{
    uint32_t pixels = 0;
    uint32_t other_ids = 0;
    uint32_t other_colors = 0;
    for (size_t row = 0; row < part->height && y + row < whole->height; row++) {
        for (size_t column = 0; column < part->width && x + column < whole->width; column++) {
            size_t a = row * part->width + column;
            size_t b = (y + row) * whole->width + x + column;
            pixels++;
            other_ids += part->ids[a] != whole->ids[b];
            other_colors +=
                part->ids[a] != 0 && abs(part->rgba[4 * a + 1] - whole->rgba[4 * b + 1]) > 2;
        }
    }
    assert_true(picture_count(part, 0) < pixels * 3 / 4);
    assert_true(other_ids <= 2);
    assert_true(other_colors <= pixels / 20);
}

static void check_shift_and_jitter(fixture *f, bool is_orthographic)
{
    culet_view_desc desc = set_scene(f, is_orthographic);
    picture whole = draw(f, desc);

    desc.camera.jitter[0] = desc.camera.jitter[1] = 1;
    picture part = draw(f, desc);
    assert_is_part(&part, &whole, 1, 1);
    picture_free(&part);

    desc.width /= 2; // the right half
    desc.camera.jitter[0] = desc.camera.jitter[1] = 0;
    desc.camera.shift[0] = 0.5;
    part = draw(f, desc);
    assert_is_part(&part, &whole, WIDTH / 2, 0);
    picture_free(&part);

    desc.camera.shift[1] = -0.25;
    part = draw(f, desc);
    assert_is_part(&part, &whole, WIDTH / 2, HEIGHT / 4);
    picture_free(&part);
    picture_free(&whole);
}

static void shift_and_jitter_move_a_perspective_picture(void **state)
{
    check_shift_and_jitter(*state, false);
}

static void shift_and_jitter_move_an_orthographic_picture(void **state)
{
    check_shift_and_jitter(*state, true);
}

static void jitter_keeps_the_history(void **state)
{
    fixture *f = *state;
    mode_views views = mode_views_create(f, set_scene(f, false));
    for (int frame = 0; frame < 4; frame++) {
        views.desc.camera.jitter[frame % 2] = 0.3 * frame - 0.5;
        picture p = render_all_modes(f, &views);
        assert_true(frame == 0 || p.stats.history_reset == NULL);
        picture_free(&p);
    }
}

static void a_bad_lens_is_named(void **state)
{
    fixture *f = *state;
    const struct {
        culet_camera camera;
        const char *field;
    } cases[] = {
        {{.aspect = -1}, "aspect"}, {{.shift = {0, NAN}}, "shift"}, {{.jitter = {1.5}}, "jitter"}};
    for (size_t i = 0; i < 3; i++) {
        culet_view view =
            culet_view_create(f->renderer, &(culet_view_desc){.camera = cases[i].camera});
        assert_true(CULET_IS_NULL(view));
        assert_non_null(strstr(culet_last_error(f->renderer)->message, cases[i].field));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_pinhole_is_as_the_header_says),
        FIXTURE_TEST(shift_and_jitter_move_a_perspective_picture),
        FIXTURE_TEST(shift_and_jitter_move_an_orthographic_picture),
        FIXTURE_TEST(jitter_keeps_the_history),
        FIXTURE_TEST(a_bad_lens_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
