// Cameras from and to other forms, against the formulas of OpenGL and OpenCV.
#include "checks.h"

#include <culet/culet_camera.h>

#define OK(call) assert_int_equal(call, CULET_OK)
#define REFUSED(call, words) assert_refused(call, CULET_ERROR_ARGUMENT, &error, words)

enum { WIDTH = 64, HEIGHT = 40, ROUNDS = 400 };

typedef struct matrix {
    double m[16];
} matrix;

static const matrix identity = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
static const culet_clip_space opengl = {0};
static culet_error error;

// The point's w is 1.
static void apply(const matrix *a, const double point[3], double result[4])
{
    for (int i = 0; i < 4; i++)
        result[i] =
            a->m[i] * point[0] + a->m[4 + i] * point[1] + a->m[8 + i] * point[2] + a->m[12 + i];
}

static matrix random_pose(dice *d, double reach)
{
    double axes[3][3];
    random_rotation(d, axes);
    vector at = within(d, reach);
    matrix pose = {{[12] = at.x, at.y, at.z, 1}};
    for (size_t i = 0; i < 3; i++)
        memcpy(&pose.m[4 * i], axes[i], sizeof axes[i]);
    return pose;
}

static matrix inverse_of(matrix pose)
{
    matrix view = {{[15] = 1}};
    for (int i = 0; i < 9; i++) {
        view.m[i / 3 * 4 + i % 3] = pose.m[i % 3 * 4 + i / 3];
        view.m[12 + i % 3] -= pose.m[i % 3 * 4 + i / 3] * pose.m[12 + i / 3];
    }
    return view;
}

typedef struct box {
    double left, right, bottom, top, front, back;
    bool is_parallel;
} box;

static box random_box(dice *d)
{
    box b = {between(d, -2, 1), .bottom = between(d, -2, 1), .is_parallel = one_in(d, 3)};
    b.right = b.left + between(d, 0.5, 3);
    b.top = b.bottom + between(d, 0.5, 3);
    b.front = b.is_parallel ? between(d, -5, 5) : between(d, 0.5, 2);
    b.back = !b.is_parallel && one_in(d, 2) ? INFINITY : b.front + log_between(d, 1, 1000);
    return b;
}

// As glOrtho() and glFrustum() are specified, and then taken to another clip space.
static matrix projection_for(box b, culet_clip_space clip)
{
    double w = b.right - b.left, h = b.top - b.bottom, n = b.front, f = b.back;
    double x = (b.right + b.left) / w, y = (b.top + b.bottom) / h;
    double z = isinf(f) ? -1 : -(f + n) / (f - n);
    matrix p = b.is_parallel
                   ? (matrix){{2 / w, [5] = 2 / h, [10] = -2 / (f - n), [12] = -x, -y, z, 1}}
                   : (matrix){{2 * n / w, [5] = 2 * n / h, [8] = x, y, z, -1, [14] = (z - 1) * n}};
    for (double *column = p.m; column < p.m + 16; column += 4) {
        column[1] *= clip.y_down ? -1 : 1;
        column[2] *= clip.reversed ? -1 : 1;
        column[2] = clip.zero_to_one ? (column[2] + column[3]) / 2 : column[2];
    }
    return p;
}

static void assert_same(const double *got, const double *expected, int count, double tolerance)
{
    for (int i = 0; i < count; i++)
        assert_close(got[i], expected[i], tolerance);
}

static void assert_projects_alike(dice *d, const culet_camera *camera, const matrix *projection,
                                  const matrix *view, culet_clip_space clip)
{
    const double pixel[3] = {between(d, 0, WIDTH), between(d, 0, HEIGHT), between(d, 1, 50)};
    double point[3], own[4], clipped[4], back[3];
    OK(culet_camera_unproject(camera, WIDTH, HEIGHT, pixel, point, &error));
    apply(view, point, own);
    apply(projection, own, clipped);
    assert_close((1 + clipped[0] / clipped[3]) * WIDTH / 2, pixel[0], 1e-8);
    assert_close((1 + clipped[1] / clipped[3] * (clip.y_down ? 1 : -1)) * HEIGHT / 2, pixel[1],
                 1e-8);
    assert_close(fabs(own[2]), pixel[2], 1e-8);
    OK(culet_camera_project(camera, WIDTH, HEIGHT, point, back, &error));
    assert_same(back, pixel, 3, 1e-8);
}

static void matrices_of_every_convention_come_back(void **state)
{
    (void)state;
    dice d = {1};
    for (int round = 0; round < ROUNDS; round++) {
        const culet_clip_space clip = {round & 1, round & 2, round & 4};
        const box b = random_box(&d);
        matrix projection = projection_for(b, clip), view = inverse_of(random_pose(&d, 100));
        for (int axis = 0; axis < 3; axis++) { // other axes between the two
            double sign = one_in(&d, 2) ? -1 : 1;
            for (int i = 0; i < 4; i++) {
                projection.m[4 * axis + i] *= sign;
                view.m[4 * i + axis] *= sign;
            }
        }
        culet_camera camera;
        OK(culet_camera_set_matrices(&camera, projection.m, view.m, clip, &error));
        assert_int_equal(camera.ortho_height > 0, b.is_parallel);
        assert_close(camera.near_plane, b.front, 1e-9);
        assert_close(camera.far_plane, isinf(b.back) ? 0 : b.back, 1e-7);
        assert_projects_alike(&d, &camera, &projection, &view, clip);

        const culet_clip_space other = {round & 8, round & 16, round & 32};
        matrix expected = projection_for(b, other);
        if (b.is_parallel) // its camera stands in the middle
            expected.m[12] = expected.m[13] = 0;
        OK(culet_camera_get_matrices(&camera, WIDTH, HEIGHT, other, projection.m, view.m, &error));
        assert_same(projection.m, expected.m, 16, 1e-9);
        camera.jitter[0] = 0.3, camera.jitter[1] = -0.7, camera.shift[1] += 0.2;
        OK(culet_camera_get_matrices(&camera, WIDTH, HEIGHT, other, projection.m, view.m, &error));
        assert_projects_alike(&d, &camera, &projection, &view, other);
    }
}

static void rounded_matrices_are_taken(void **state)
{
    (void)state;
    dice d = {2};
    for (int round = 0; round < ROUNDS; round++) {
        const culet_clip_space clip = {round & 1, round & 2, round & 4};
        const box b = random_box(&d);
        matrix exact = random_pose(&d, 6e6), pose, view = inverse_of(exact), got;
        matrix projection = projection_for(b, clip);
        for (int i = 0; i < 16; i++) {
            pose.m[i] = nearbyint(exact.m[i] * 1e4) / 1e4;
            view.m[i] = nearbyint(view.m[i] * 1e4) / 1e4;
            projection.m[i] = (float)projection.m[i];
        }
        culet_camera camera = {0};
        OK(culet_camera_set_pose(&camera, pose.m, round & 1, &error));
        OK(culet_camera_get_pose(&camera, round & 1, got.m, &error));
        assert_same(got.m, exact.m, 16, 3e-4);

        // However far away, the eye is where the matrix that was given has it.
        double eye[4];
        OK(culet_camera_set_matrices(&camera, projection.m, view.m, clip, &error));
        apply(&view, camera.position, eye);
        assert_close(eye[2], 0, 1e-6);
        assert_close(camera.near_plane, b.front, 1e-3);
    }
}

static culet_intrinsics random_intrinsics(dice *d)
{
    double fx = between(d, 40, 90), fy = between(d, 40, 90), cx = between(d, 20, 44);
    return (culet_intrinsics){fx, fy, cx, between(d, 10, 30)};
}

static void intrinsics_and_poses_come_back(void **state)
{
    (void)state;
    dice d = {3};
    for (int round = 0; round < ROUNDS; round++) {
        const culet_intrinsics k = random_intrinsics(&d);
        const matrix pose = random_pose(&d, 100);
        culet_camera camera = {.ortho_height = 3, .near_plane = 2, .far_plane = 9, .jitter = {1}};
        culet_intrinsics got;
        matrix flipped;
        OK(culet_camera_set_pose(&camera, pose.m, CULET_AXES_OPENCV, &error));
        OK(culet_camera_set_intrinsics(&camera, WIDTH, HEIGHT, &k, &error));
        assert_true(camera.near_plane == 2 && camera.far_plane == 9);
        camera.jitter[0] += 0.25, camera.jitter[1] += 0.5;
        OK(culet_camera_get_intrinsics(&camera, WIDTH, HEIGHT, &got, &error));
        assert_same((double[]){got.fx, got.fy, got.cx + 0.25, got.cy + 0.5},
                    (double[]){k.fx, k.fy, k.cx, k.cy}, 4, 1e-10);
        OK(culet_camera_get_pose(&camera, CULET_AXES_OPENGL, flipped.m, &error));
        for (int i = 0; i < 16; i++)
            assert_close(flipped.m[i], i >= 4 && i < 12 ? -pose.m[i] : pose.m[i], 1e-12);
    }
}

// A tilted square, a x + b y + z = 4 in the camera's own axes, with its outline in the picture.
static void depth_lands_where_opencv_says(void **state)
{
    fixture *f = *state;
    dice d = {4};
    culet_view view = culet_view_create(f->renderer, &(culet_view_desc){0});
    for (int round = 0; round < 6; round++) {
        const culet_intrinsics k = random_intrinsics(&d);
        const matrix pose = random_pose(&d, round % 2 ? 6e6 : 10);
        double a = between(&d, -0.8, 0.8), b = between(&d, -0.8, 0.8), middle[4];
        float basis[9];
        for (int i = 0; i < 3; i++) {
            basis[i] = (float)(pose.m[i] - a * pose.m[8 + i]);
            basis[3 + i] = (float)(b * pose.m[8 + i] - pose.m[4 + i]);
            basis[6 + i] = (float)-pose.m[8 + i];
        }
        apply(&pose, (double[]){0, 0, 4}, middle);
        culet_instance square = culet_instance_create(
            f->renderer, &(culet_instance_desc){f->square, .basis = basis,
                                                .position = {middle[0], middle[1], middle[2]}});
        culet_view_desc desc = {.width = WIDTH, .height = HEIGHT, .look.no_shadows = true};
        OK(culet_camera_set_pose(&desc.camera, pose.m, CULET_AXES_OPENCV, &error));
        OK(culet_camera_set_intrinsics(&desc.camera, WIDTH, HEIGHT, &k, &error));
        assert_ok(f, culet_view_update(f->renderer, view, &desc));
        assert_ok(f, culet_render(f->renderer, &view, 1));
        picture p = picture_read(f, view, WIDTH, HEIGHT);
        assert_uint_in_range(picture_count(&p, 0), 200, WIDTH * HEIGHT - 200);
        for (int v = 0; v < HEIGHT; v++) {
            for (int u = 0; u < WIDTH; u++) {
                double x = (u - k.cx) / k.fx, y = (v - k.cy) / k.fy, z = 4 / (a * x + b * y + 1);
                double out = fmax(fabs(x * z), fabs(y * z)) - 1;
                if (out < -0.002)
                    assert_close(p.depth[v * WIDTH + u], z, 2e-3);
                else if (out > 0.002)
                    assert_true(isinf(p.depth[v * WIDTH + u]));
            }
        }
        picture_free(&p);
        assert_ok(f, culet_instance_destroy(f->renderer, square));
    }
}

static void the_eyes_agree_at_the_convergence_depth(void **state)
{
    (void)state;
    dice d = {5};
    for (int round = 0; round < ROUNDS; round++) {
        const culet_intrinsics k = random_intrinsics(&d);
        culet_camera camera = {0}, eyes[2];
        OK(culet_camera_set_pose(&camera, random_pose(&d, 100).m, CULET_AXES_OPENCV, &error));
        OK(culet_camera_set_intrinsics(&camera, WIDTH, HEIGHT, &k, &error));
        double apart = between(&d, 0, 0.3), meet = round % 4 ? between(&d, 1, 9) : INFINITY;
        OK(culet_camera_stereo(&camera, WIDTH, HEIGHT, apart, meet, eyes, &error));
        double depth = round % 4 == 1 ? meet : between(&d, 1, 9), point[3], seen[3];
        OK(culet_camera_unproject(&camera, WIDTH, HEIGHT, (double[]){7, 31, depth}, point, &error));
        double disparity = k.fx * apart * (1 / depth - 1 / meet);
        for (int i = 0; i < 2; i++) {
            OK(culet_camera_project(&eyes[i], WIDTH, HEIGHT, point, seen, &error));
            assert_same(seen, (double[]){7 + disparity * (0.5 - i), 31, depth}, 3, 1e-9);
        }
    }
}

static void rays_pass_through_their_points(void **state)
{
    (void)state;
    const culet_camera cameras[] = {
        {.position = {1, 2, 3}, .forward = {1, 0, 0}, .panorama = true},
        {.position = {1, 2, 3}, .forward = {1, 0, 0}, .fov_y = TURN / 4},
        {.position = {1, 2, 3}, .forward = {1, 0, 0}, .ortho_height = 4, .far_plane = 9},
    };
    // Three quarters across and one quarter down, at a depth of 2.
    const double points[][3] = {{1, 2 + sqrt(2), 3 + sqrt(2)}, {3, 3, 4.6}, {3, 3, 4.6}};
    const double origins[][3] = {{1, 2, 3}, {1, 2, 3}, {1, 3, 4.6}};
    const double lengths[] = {2, sqrt(4 + 1 + 1.6 * 1.6), 2};
    const double pixel[] = {0.75 * WIDTH, 0.25 * HEIGHT, 2};
    double got[3];
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        culet_ray ray;
        OK(culet_camera_unproject(&cameras[i], WIDTH, HEIGHT, pixel, got, &error));
        assert_same(got, points[i], 3, 1e-12);
        OK(culet_camera_project(&cameras[i], WIDTH, HEIGHT, points[i], got, &error));
        assert_same(got, pixel, 3, 1e-12);
        OK(culet_camera_ray(&cameras[i], WIDTH, HEIGHT, pixel[0], pixel[1], &ray, &error));
        assert_same(ray.origin, origins[i], 3, 1e-12);
        for (int axis = 0; axis < 3; axis++)
            assert_close(ray.origin[axis] + lengths[i] * ray.direction[axis], points[i][axis],
                         1e-12);
    }
    OK(culet_camera_project(&cameras[1], WIDTH, HEIGHT, (double[]){-4, 0, 0}, got, NULL));
    assert_true(isnan(got[0]) && isnan(got[1]) && got[2] == -5);
}

static void bad_matrices_are_refused_by_name(void **state)
{
    (void)state;
    typedef struct flaw {
        int index;
        double value;
        const char *words;
    } flaw;
    const flaw of_poses[] = {{0, -1, "mirrored"},
                             {5, 1.01, "scales y"},
                             {4, 0.01, "skewed"},
                             {3, 2.5, "transposed"},
                             {13, NAN, "not finite"}};
    const flaw of_projections[] = {
        {0, -1, "mirrored"},   {4, 0.01, "skewed"},      {2, 0.3, "near plane"},
        {5, 0, "singular"},    {11, -2, "transposed"},   {12, 1, "by a view"},
        {14, 2, "`reversed`"}, {10, 0, "`zero_to_one`"}, {8, INFINITY, "not finite"}};
    const matrix good = projection_for((box){-1, 1, -1, 1, 1, 9, false}, opengl);
    culet_camera camera = {.position = {7}};
    for (size_t i = 0; i < COUNT_OF(of_poses); i++) {
        matrix bad = identity;
        bad.m[of_poses[i].index] = of_poses[i].value;
        REFUSED(culet_camera_set_pose(&camera, bad.m, 0, &error), of_poses[i].words);
        REFUSED(culet_camera_set_matrices(&camera, good.m, bad.m, opengl, &error),
                of_poses[i].words);
    }
    for (size_t i = 0; i < COUNT_OF(of_projections); i++) {
        matrix bad = good;
        bad.m[of_projections[i].index] = of_projections[i].value;
        REFUSED(culet_camera_set_matrices(&camera, bad.m, NULL, opengl, &error),
                of_projections[i].words);
    }
    REFUSED(culet_camera_set_matrices(&camera, good.m, NULL, (culet_clip_space){.y_down = true},
                                      &error),
            "`y_down`");
    assert_true(camera.position[0] == 7 && camera.fov_y == 0);
}

static void other_misuse_is_refused(void **state)
{
    (void)state;
    culet_camera camera = {0}, eyes[2];
    const culet_camera flat = {.ortho_height = 1, .far_plane = 1}, around = {.panorama = true};
    culet_intrinsics k = {50, 50, 0, 0};
    double m[16] = {0};
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    REFUSED(culet_camera_set_pose(&camera, identity.m, 2, &error), "no axes");
    REFUSED(culet_camera_get_pose(&(culet_camera){.fov_y = 4}, 0, m, &error), "fov_y");
    REFUSED(culet_camera_set_intrinsics(&camera, 0, 1, &k, &error), "no pixels");
    REFUSED(culet_camera_set_intrinsics(&camera, 1, 1, &(culet_intrinsics){1, -1, 0, 0}, &error),
            "above 0");
    REFUSED(culet_camera_set_intrinsics(&camera, 1, 1, &(culet_intrinsics){1, 1, NAN, 0}, &error),
            "not finite");
    REFUSED(culet_camera_get_intrinsics(&flat, 1, 1, &k, &error), "orthographic");
    REFUSED(culet_camera_get_matrices(&around, 1, 1, opengl, m, NULL, &error), "panorama");
    REFUSED(culet_camera_stereo(&around, 1, 1, 1, 1, eyes, &error), "panorama");
    REFUSED(culet_camera_stereo(&camera, 1, 1, -1, 1, eyes, &error), "separation");
    REFUSED(culet_camera_stereo(&camera, 1, 1, 1, 0, eyes, &error), "convergence");
    REFUSED(culet_camera_unproject(&camera, 1, 1, (double[]){0, 0, INFINITY}, m, &error), "finite");

    REFUSED(culet_camera_set_pose(&camera, NULL, 0, &error), "NULL");
    REFUSED(culet_camera_get_pose(NULL, 0, m, &error), "NULL");
    REFUSED(culet_camera_set_intrinsics(&camera, 1, 1, NULL, &error), "NULL");
    REFUSED(culet_camera_get_intrinsics(&camera, 1, 1, NULL, &error), "NULL");
    REFUSED(culet_camera_set_matrices(&camera, NULL, NULL, opengl, &error), "NULL");
    REFUSED(culet_camera_get_matrices(NULL, 1, 1, opengl, m, m, &error), "NULL");
    REFUSED(culet_camera_stereo(&camera, 1, 1, 1, 1, NULL, &error), "NULL");
    REFUSED(culet_camera_ray(&camera, 1, 1, 0, 0, NULL, &error), "NULL");
    REFUSED(culet_camera_unproject(&camera, 1, 1, NULL, m, &error), "NULL");
    assert_int_equal(culet_camera_project(&camera, 1, 1, m, NULL, NULL), CULET_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matrices_of_every_convention_come_back),
        cmocka_unit_test(rounded_matrices_are_taken),
        cmocka_unit_test(intrinsics_and_poses_come_back),
        FIXTURE_TEST(depth_lands_where_opencv_says),
        cmocka_unit_test(the_eyes_agree_at_the_convergence_depth),
        cmocka_unit_test(rays_pass_through_their_points),
        cmocka_unit_test(bad_matrices_are_refused_by_name),
        cmocka_unit_test(other_misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
