#include "framing.h"

#include <cmocka.h>
#include <culet/culet_camera.h>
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

static const double NO_PLANES[CULET_MAX_CLIP_PLANES][4];

static culet_camera frame(const scene_contents *box, scene_lens lens, const uint32_t size[2])
{
    static scene_outline outline;
    framing_start(&outline, box, &lens, NO_PLANES);
    outline_add_box(&outline, box);
    culet_camera camera = framing_camera(&outline, &lens, size[0], size[1]);
    culet_error error;
    assert_int_equal(apply_whole_lens(&camera, &lens, box, box, size[0], size[1], &error),
                     CULET_OK);
    return camera;
}

// Asserts that the box is in the middle and whole. Returns the most that it fills of either axis.
static double share_filled(const scene_contents *box, scene_lens lens)
{
    const uint32_t size[] = {(uint32_t)exp(random_between(4, 8)),
                             (uint32_t)exp(random_between(4, 8))};
    culet_camera camera = frame(box, lens, size);
    double least[] = {1, 1}, most[] = {0, 0};
    for (int corner = 0; corner < 8; corner++) {
        double point[3], seen[3];
        for (int i = 0; i < 3; i++)
            point[i] = corner >> i & 1 ? box->max[i] : box->min[i];
        assert_int_equal(culet_camera_project(&camera, size[0], size[1], point, seen, NULL),
                         CULET_OK);
        assert_true(seen[2] > camera.near_plane);
        assert_true(camera.far_plane == 0 || seen[2] < camera.far_plane);
        for (int i = 0; i < 2; i++) {
            least[i] = fmin(least[i], seen[i] / size[i]);
            most[i] = fmax(most[i], seen[i] / size[i]);
        }
    }
    for (int i = 0; i < 2; i++) {
        assert_true(least[i] > 0.049 && most[i] < 0.951);
        assert_double_equal((least[i] + most[i]) / 2, 0.5, lens.fov_y > 2 ? 0.02 : 0.01);
    }
    return fmax(most[0] - least[0], most[1] - least[1]);
}

static scene_lens random_lens(int round, double widest)
{
    scene_lens lens = {0};
    if (round % 3 == 0)
        lens.fov_y = random_between(0.05, widest);
    else if (round % 3 == 1)
        lens.projection = PROJECTION_ORTHO;
    else
        lens.intrinsics = (culet_intrinsics){random_between(2000, 4000), random_between(2000, 4000),
                                             random_between(-50, 500), random_between(-50, 500)};
    for (int i = 0; i < 3 && round % 2; i++)
        lens.from[i] = random_between(-1, 1);
    return lens;
}

static void the_framing_camera_centres_any_box_and_crops_none(void **state)
{
    (void)state;
    for (int round = 0; round < 2000; round++) {
        scene_contents box = random_box();
        share_filled(&box, random_lens(round, 3));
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
    const scene_contents box = {.min = {1, 2, 3}, .max = {5, 4, 6}};
    for (int round = 0; round < 300; round++)
        assert_double_equal(share_filled(&box, random_lens(round, 1)), 0.9, 0.01);
}

static void what_is_upright_and_flat_is_seen_face_on(void **state)
{
    (void)state;
    const uint32_t size[] = {64, 64};
    const scene_lens lens = {0};
    assert_true(frame(&(scene_contents){.max = {9, 5, 0.5}}, lens, size).forward[2] < -0.999);
    assert_true(frame(&(scene_contents){.max = {0, 5, 9}}, lens, size).forward[0] < -0.999);
    culet_camera solid = frame(&(scene_contents){.max = {9, 5, 4}}, lens, size);
    culet_camera floor = frame(&(scene_contents){.max = {9, 0, 4}}, lens, size);
    for (int i = 0; i < 3; i++)
        assert_true(solid.forward[i] < -0.4 && floor.forward[i] == solid.forward[i]);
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
        cmocka_unit_test(the_framing_camera_centres_any_box_and_crops_none),
        cmocka_unit_test(a_clipped_box_holds_all_that_is_kept),
        cmocka_unit_test(the_framed_box_fills_the_picture),
        cmocka_unit_test(what_is_upright_and_flat_is_seen_face_on),
        cmocka_unit_test(an_orthographic_far_plane_holds_the_box),
        cmocka_unit_test(a_target_gives_a_direction_alone),
        cmocka_unit_test(a_lens_changes_only_what_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
