#include "framing.h"

#include <cmocka.h>
#include <math.h>

static double random_between(double low, double high)
{
    static uint64_t bits = 7;
    bits = bits * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * ldexp((double)(bits >> 11), -53);
}

// From a micron to a planet, and at times flat or a mere point.
static scene_contents random_box(void)
{
    scene_contents box = {0};
    double scale = pow(10, random_between(-6, 7));
    for (int i = 0; i < 3; i++) {
        box.min[i] = scale * random_between(-100, 100);
        box.max[i] = box.min[i] + scale * fmax(0, random_between(-0.3, 1));
    }
    return box;
}

typedef struct seen_point {
    double right, up, depth;
} seen_point;

static seen_point see_corner(const culet_camera *camera, const scene_contents *box, int corner)
{
    const double *f = camera->forward;
    double level = hypot(f[0], f[2]), length = hypot(level, f[1]), p[3];
    for (int i = 0; i < 3; i++)
        p[i] = (corner >> i & 1 ? box->max[i] : box->min[i]) - camera->position[i];
    double ahead = (p[0] * f[0] + p[2] * f[2]) / level;
    return (seen_point){
        .right = (p[2] * f[0] - p[0] * f[2]) / level,
        .up = (p[1] * level - ahead * f[1]) / length,
        .depth = (ahead * level + p[1] * f[1]) / length,
    };
}

static void the_framing_camera_sees_every_corner(void **state)
{
    (void)state;
    for (int round = 0; round < 2000; round++) {
        scene_contents box = random_box();
        double fov_y = random_between(0.05, 3), aspect = exp(random_between(-2, 2));
        culet_camera camera = framing_camera(&box, &(scene_lens){.fov_y = fov_y}, aspect);
        assert_true(camera.near_plane > 0 && camera.forward[1] < 0);
        for (int corner = 0; corner < 8; corner++) {
            seen_point seen = see_corner(&camera, &box, corner);
            assert_true(seen.depth > camera.near_plane);
            assert_true(fabs(seen.up) < seen.depth * tan(fov_y / 2));
            assert_true(fabs(seen.right) < seen.depth * tan(fov_y / 2) * aspect);
        }
    }
}

static void a_clipped_box_holds_all_that_is_kept(void **state)
{
    (void)state;
    for (int round = 0; round < 2000; round++) {
        scene_contents whole = random_box(), box = whole;
        double planes[CULET_MAX_CLIP_PLANES][4] = {0};
        double point[3];
        for (int i = 0; i < 3; i++)
            point[i] = random_between(box.min[i], box.max[i]);
        for (int plane = 0; plane <= round % CULET_MAX_CLIP_PLANES; plane++) {
            double *abcd = planes[plane];
            for (int i = 0; i < 3; i++) {
                abcd[i] = floor(random_between(-2, 3));
                abcd[3] += 1e-9 * fabs(point[i]) - abcd[i] * point[i];
            }
        }
        assert_true(box_clip(&box, (const double (*)[4])planes));
        for (int i = 0; i < 3; i++)
            assert_true(whole.min[i] <= box.min[i] && box.min[i] <= point[i] &&
                        point[i] <= box.max[i] && box.max[i] <= whole.max[i]);
    }
}

static void the_framed_box_fills_the_picture(void **state)
{
    (void)state;
    scene_contents box = {.min = {1, 2, 3}, .max = {5, 4, 6}};
    culet_camera camera = framing_camera(&box, &(scene_lens){.fov_y = 1}, 2);
    double top = 0, bottom = 0;
    for (int corner = 0; corner < 8; corner++) {
        seen_point seen = see_corner(&camera, &box, corner);
        double height = seen.up / (seen.depth * tan(0.5));
        top = fmax(top, height);
        bottom = fmin(bottom, height);
    }
    assert_true(top > 0.9 && bottom < -0.9);
}

static void an_orthographic_far_plane_holds_the_box(void **state)
{
    (void)state;
    for (int round = 0; round < 2000; round++) {
        scene_contents box = random_box();
        scene_lens lens = {.placed = true, .ortho_height = 1, .near_plane = random_between(-9, 9)};
        for (int i = 0; i < 3; i++) {
            lens.eye[i] = box.min[i] * random_between(-2, 2);
            lens.target[i] = lens.eye[i] + random_between(-1, 1);
        }
        culet_camera camera = {0};
        apply_lens(&camera, &lens, &box);
        assert_true(camera.near_plane == lens.near_plane && camera.far_plane > camera.near_plane);
        for (int corner = 0; corner < 8; corner++)
            assert_true(see_corner(&camera, &box, corner).depth < camera.far_plane);
    }
}

static void a_target_gives_a_direction_alone(void **state)
{
    (void)state;
    for (int round = 0; round < 2000; round++) {
        scene_contents box = random_box();
        scene_lens lens = {.placed = true, .ortho_height = round % 2};
        for (int i = 0; i < 3; i++)
            lens.target[i] = random_between(-1, 1);
        culet_camera one = {0}, other = {0};
        apply_lens(&one, &lens, &box);
        int exponent = (int)random_between(-900, 900);
        for (int i = 0; i < 3; i++)
            lens.target[i] = ldexp(lens.target[i], exponent);
        apply_lens(&other, &lens, &box);
        assert_true(one.near_plane == other.near_plane && one.near_plane <= 1e-3);
        assert_true(one.far_plane == other.far_plane);
        for (int i = 0; i < 3; i++)
            assert_double_equal(one.forward[i], other.forward[i], 1e-15);
    }
}

static void a_lens_changes_only_what_it_names(void **state)
{
    (void)state;
    const scene_contents box = {.max = {1, 1, 1}};
    const culet_camera own = {.position = {1, 2, 3}, .ortho_height = 5, .far_plane = 9};
    culet_camera camera = own;
    apply_lens(&camera, &(scene_lens){0}, &box);
    assert_true(camera.ortho_height == 5 && camera.near_plane == 0 && camera.far_plane == 9);
    apply_lens(&camera, &(scene_lens){.fov_y = 1}, &box);
    assert_true(camera.fov_y == 1 && camera.ortho_height == 0 && camera.near_plane > 0);
    assert_true(camera.position[2] == 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_framing_camera_sees_every_corner),
        cmocka_unit_test(a_clipped_box_holds_all_that_is_kept),
        cmocka_unit_test(the_framed_box_fills_the_picture),
        cmocka_unit_test(an_orthographic_far_plane_holds_the_box),
        cmocka_unit_test(a_target_gives_a_direction_alone),
        cmocka_unit_test(a_lens_changes_only_what_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
