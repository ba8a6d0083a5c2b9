// Triangles seen nearly edge-on. Snapping lets one cover a sample that its plane passes far in
// front of, and a depth taken from there would lie outside the bounds that culling trusts.
#include "dice.h"
#include "fixture.h"

enum { WIDTH = 48, HEIGHT = 32, SLIVERS = 300000, WALL_ID = 1 };

#define WALL_DISTANCE 10.0
#define HALF_HEIGHT 0.5 // of the picture, over the wall's distance

// A point that lands on a place in the picture, for a camera at the origin.
static void place(bool is_orthographic, double x, double y, double distance, double point[3])
{
    double pixel = 2 * HALF_HEIGHT / HEIGHT * (is_orthographic ? WALL_DISTANCE : distance);
    point[0] = (x - WIDTH / 2.0) * pixel;
    point[1] = (HEIGHT / 2.0 - y) * pixel;
    point[2] = -distance;
}

// It runs through a sample, is a few steps of the rasterizer's grid wide, and lies behind the wall.
static void roll_sliver(dice *d, bool is_orthographic, double corners[3][3])
{
    double x = below(d, WIDTH) + 0.5;
    double y = below(d, HEIGHT) + 0.5;
    double angle = one_in(d, 2) ? below(d, 4) * atan(1) : between(d, 0, 4 * atan(1));
    double width = log_between(d, 1e-4, 0.02);
    double length = log_between(d, 0.05, 8);
    double nearest = WALL_DISTANCE * (1 + log_between(d, 1e-4, 0.1));
    for (int i = 0; i < 3; i++) {
        double along = length * (i == 0 ? 1 : i == 1 ? -1 : between(d, -1, 1));
        double across = between(d, -width, width);
        double distance = nearest * (one_in(d, 2) ? 1 : 1 + log_between(d, 1e-3, 1));
        place(is_orthographic, x + along * cos(angle) - across * sin(angle),
              y + along * sin(angle) + across * cos(angle), distance, corners[i]);
    }
}

static void add_slivers(fixture *f, bool is_orthographic)
{
    const culet_mesh_desc triangle = {.positions = (float[]){1, 0, 0, 0, 1, 0, 0, 0, 1},
                                      .vertex_count = 3};
    culet_material_desc both_sides = culet_material_defaults();
    both_sides.double_sided = true;
    float basis[9];
    const culet_instance_desc desc = {
        .mesh = culet_mesh_create(f->renderer, &triangle),
        .material = culet_material_create(f->renderer, &both_sides),
        .basis = basis,
        .id = WALL_ID + 1,
    };
    dice d = {is_orthographic};
    for (int i = 0; i < SLIVERS; i++) {
        double corners[3][3];
        roll_sliver(&d, is_orthographic, corners);
        for (int k = 0; k < 9; k++)
            basis[k] = (float)corners[k / 3][k % 3];
        assert_ok(f, culet_instances_create(f->renderer, &desc, 1, NULL));
    }
}

static uint32_t pixels_of_slivers(fixture *f, culet_view view)
{
    assert_ok(f, culet_render(f->renderer, &view, 1));
    picture p = picture_read(f, view, WIDTH, HEIGHT);
    uint32_t count = picture_count(&p, WALL_ID + 1);
    picture_free(&p);
    return count;
}

static void check_slivers(fixture *f, culet_camera camera)
{
    add_slivers(f, camera.ortho_height > 0);
    const culet_view_desc desc = {
        .width = WIDTH, .height = HEIGHT, .camera = camera, .mode = CULET_MODE_NONE};
    culet_view view = culet_view_create(f->renderer, &desc);
    assert_true(pixels_of_slivers(f, view) > WIDTH * HEIGHT / 2);

    const culet_instance_desc wall = {
        .mesh = f->square, .position = {0, 0, -WALL_DISTANCE}, .id = WALL_ID};
    add_scaled(f, wall, 10, 10, 1);
    assert_int_equal(pixels_of_slivers(f, view), 0);
}

static void none_pokes_through_a_wall_in_perspective(void **state)
{
    check_slivers(*state, (culet_camera){.fov_y = 2 * atan(HALF_HEIGHT)});
}

static void none_pokes_through_a_wall_in_parallel_projection(void **state)
{
    check_slivers(*state, (culet_camera){.ortho_height = 2 * HALF_HEIGHT * WALL_DISTANCE,
                                         .far_plane = 10 * WALL_DISTANCE});
}

// Its area is 0 in floats, but not once its corners have been snapped.
static void a_triangle_without_a_plane_stays_behind_a_wall(void **state)
{
    fixture *f = *state;
    const float corners[] = {5.55867624F,  -0.465541005F, -10.0065775F,  6.00378513F, 0.153068885F,
                             -10.0065775F, 5.91624498F,   0.0314060524F, -10.0065775F};
    culet_material_desc both_sides = culet_material_defaults();
    both_sides.double_sided = true;
    const culet_instance_desc line = {
        .mesh = culet_mesh_create(f->renderer,
                                  &(culet_mesh_desc){.positions = corners, .vertex_count = 3}),
        .material = culet_material_create(f->renderer, &both_sides),
    };
    add_scaled(f, line, 1, 1, 1);
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {0, 0, -5}, .id = 9}, 10, 10,
               1);
    mode_views views = mode_views_create(
        f, (culet_view_desc){
               .width = WIDTH, .height = HEIGHT, .camera = {.ortho_height = 10, .far_plane = 100}});
    for (int frame = 0; frame < 2; frame++) {
        picture p = render_all_modes(f, &views);
        assert_int_equal(picture_count(&p, 9), WIDTH * HEIGHT);
        picture_free(&p);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(none_pokes_through_a_wall_in_perspective),
        FIXTURE_TEST(none_pokes_through_a_wall_in_parallel_projection),
        FIXTURE_TEST(a_triangle_without_a_plane_stays_behind_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
