// The compute rasterizer covers each sample once, however near, far or large the triangles are.
#include "showroom.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 150, HEIGHT = 70, PIXELS = WIDTH * HEIGHT };

static int setup(void **state)
{
    *state = fixture_open((culet_renderer_desc){.raster = CULET_RASTER_COMPUTE});
    return 0;
}

// Over a clear background, the alpha of a pixel counts the layers of this.
static culet_material add_half_clear(fixture *f)
{
    culet_material_desc desc = culet_material_defaults();
    desc.base_color[3] = 0.5F;
    desc.alpha_mode = CULET_ALPHA_BLEND;
    desc.double_sided = desc.unlit = true;
    return culet_material_create(f->renderer, &desc);
}

static picture draw(fixture *f, culet_camera camera)
{
    culet_view view =
        add_view(f, &(culet_view_desc){.width = WIDTH,
                                       .height = HEIGHT,
                                       .camera = camera,
                                       .look = {.no_shadows = true, .plain_background = true}});
    assert_ok(f, culet_render(f->renderer, &view, 1));
    picture p = picture_read(f, view, WIDTH, HEIGHT);
    assert_ok(f, culet_view_destroy(f->renderer, view));
    return p;
}

// As a solid it leaves no hole, and as glass it has one layer, but for `folds` pixels with more.
static void assert_covers(fixture *f, culet_instance_desc desc, culet_camera camera, int folds)
{
    culet_material_desc solid = culet_material_defaults();
    solid.double_sided = true;
    const culet_material materials[] = {culet_material_create(f->renderer, &solid),
                                        add_half_clear(f)};
    for (int is_glass = 0; is_glass < 2; is_glass++) {
        desc.material = materials[is_glass];
        culet_instance instance = culet_instance_create(f->renderer, &desc);
        picture p = draw(f, camera);
        for (size_t i = 0; i < PIXELS; i++) {
            int alpha = p.rgba[4 * i + 3];
            if (abs(alpha - (is_glass ? 128 : 255)) > 1 &&
                !(is_glass && alpha > 128 && folds-- > 0))
                fail_msg("pixel (%zu, %zu) has an alpha of %d", i % WIDTH, i / WIDTH, alpha);
        }
        picture_free(&p);
        assert_ok(f, culet_instance_destroy(f->renderer, instance));
    }
}

static void assert_covers_once(fixture *f, culet_instance_desc desc, culet_camera camera)
{
    assert_covers(f, desc, camera, 0);
}

static culet_mesh add_plain_sheet(fixture *f, dice *d, uint32_t cells, double stray)
{
    sheet s = sheet_make(d, cells, stray, 0);
    s.desc.colors = NULL;
    culet_mesh mesh = add_mesh(f, &s.desc);
    sheet_free(&s);
    return mesh;
}

static void corners_and_edges_on_samples_go_to_one_triangle(void **state)
{
    fixture *f = *state;
    dice d = {1};
    const culet_camera camera = {{0.5, 0.5, 1}, .ortho_height = HEIGHT, .far_plane = 2};
    // Cells of 2, 16 and 128 pixels: for a thread, a subgroup and blocks.
    for (uint32_t cells = 128; cells >= 2; cells /= 8) {
        const float bases[][9] = {{128, 0, 0, 0, 128, 0, 0, 0, 1},
                                  {0, 128, 0, 128, 0, 0, 0, 0, 1},
                                  {128, 128, 0, -128, 128, 0, 0, 0, 1}};
        culet_mesh mesh = add_plain_sheet(f, &d, cells, 0);
        for (size_t i = 0; i < sizeof bases / sizeof *bases; i++)
            assert_covers_once(f, (culet_instance_desc){.mesh = mesh, .basis = bases[i]}, camera);
    }
}

// The fill rule: a square whose sides lie on samples has those of its top and its left.
static void a_square_has_its_top_and_left(void **state)
{
    fixture *f = *state;
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {0.5, 0.5, 0}}, 2, 2, 1);
    picture p = draw(f, (culet_camera){{0, 0, 1}, .ortho_height = HEIGHT, .far_plane = 2});
    assert_int_equal(picture_count(&p, 1), 16);
    assert_int_equal(p.ids[(HEIGHT / 2 - 3) * WIDTH + WIDTH / 2 - 2], 1);
    assert_int_equal(p.ids[HEIGHT / 2 * WIDTH + WIDTH / 2 + 1], 1);
    picture_free(&p);
}

// Most of its triangles have a corner behind the eye, or far off screen.
static void a_box_around_the_eye_is_closed(void **state)
{
    fixture *f = *state;
    dice d = {2};
    for (int round = 0; round < 60; round++) {
        float size = (float)log_between(&d, 1e-9, 1e9);
        const float basis[9] = {size, 0, 0, 0, size * (float)between(&d, 1, 100), 0, 0, 0, size};
        culet_camera camera = {.fov_y = log_between(&d, 1e-3, 3), .near_plane = size * 1e-5};
        store_doubles(camera.position, within(&d, size * 0.99));
        store_doubles(camera.up, within(&d, 1));
        // Half of the time straight at a corner.
        vector corner = {basis[0], basis[4], basis[8]};
        store_doubles(camera.forward,
                      round % 2 ? within(&d, 1) : minus(corner, VECTOR_OF(camera.position)));
        assert_covers_once(f, (culet_instance_desc){.mesh = f->cube, .basis = basis}, camera);
    }
}

// The far ends of its walls are a few steps of the grid wide, or none, and lie close to a sample.
static void an_endless_tunnel_is_closed(void **state)
{
    fixture *f = *state;
    dice d = {5};
    for (int round = 0; round < 150; round++) {
        double steps = log_between(&d, 0.2, 30);
        const float basis[9] = {
            1, 0, 0, 0, (float)log_between(&d, 0.2, 5), 0, 0, 0, (float)(256 * HEIGHT / steps)};
        culet_camera camera = {.fov_y = 2 * atan(1), .near_plane = 1e-3};
        store_doubles(camera.position, within(&d, 0.19));
        store_doubles(camera.up, within(&d, 1));
        camera.jitter[0] = 0.5 + between(&d, -steps, steps) / 256;
        camera.jitter[1] = 0.5 + between(&d, -steps, steps) / 256;
        // Snapping may fold the small triangles of the far end over each other.
        assert_covers(f, (culet_instance_desc){.mesh = f->cube, .basis = basis}, camera, 1);
    }
}

static void a_sheet_at_a_slant_has_no_cracks(void **state)
{
    fixture *f = *state;
    dice d = {3};
    for (int round = 0; round < 40; round++) {
        culet_mesh mesh = add_plain_sheet(f, &d, 1 + below(&d, 40), 0.2);
        culet_camera camera = {.fov_y = 0.5, .near_plane = 1e-6};
        store_doubles(camera.position, within(&d, 0.3));
        store_doubles(camera.forward, within(&d, 0.6));
        store_doubles(camera.up, within(&d, 1));
        camera.position[2] = log_between(&d, 1e-4, 0.2);
        camera.forward[2] = -1.3;
        assert_covers_once(f, (culet_instance_desc){.mesh = mesh}, camera);
    }
}

// A ground of 40 km and a strip of 2 km by 2 m, each of two triangles, from 2 cm and 2 m.
static void vast_triangles_have_the_right_depth(void **state)
{
    fixture *f = *state;
    const float halves[][2] = {{20000, 20000}, {1, 1000}};
    const double heights[] = {0.02, 2}, pitch = 0.3, tangent = 0.25;
    for (int i = 0; i < 2; i++) {
        const float basis[] = {halves[i][0], 0, 0, 0, 0, -halves[i][1], 0, 1, 0};
        culet_instance ground = culet_instance_create(
            f->renderer, &(culet_instance_desc){.mesh = f->square, .basis = basis});
        picture p = draw(f, (culet_camera){{0.1, heights[i], 3},
                                           {0, -sin(pitch), -cos(pitch)},
                                           .fov_y = 2 * atan(tangent),
                                           .near_plane = 0.001});
        for (size_t y = 0; y < HEIGHT; y++) {
            double down = (2 * ((double)y + 0.5) / HEIGHT - 1) * tangent;
            double distance = heights[i] / (sin(pitch) + down * cos(pitch));
            // The corners themselves are rounded by 2^-24 of their distance.
            double tolerance = distance * halves[i][1] * 0x1p-23 / heights[i];
            assert_float_equal(p.depth[y * WIDTH + WIDTH / 2], distance, tolerance);
        }
        picture_free(&p);
        assert_ok(f, culet_instance_destroy(f->renderer, ground));
    }
}

static void the_near_and_far_planes_cut_at_their_distances(void **state)
{
    fixture *f = *state;
    const float basis[] = {50, 0, 0, 0, 0, -50, 0, 1, 0};
    culet_instance_create(f->renderer, &(culet_instance_desc){.mesh = f->square, .basis = basis});
    picture p =
        draw(f, (culet_camera){{0, 1, 0}, .fov_y = 2 * atan(1), .near_plane = 2.1, .far_plane = 8});
    for (size_t i = 0; i < PIXELS; i++) {
        size_t row = i / WIDTH;
        double distance = 1 / (2 * ((double)row + 0.5) / HEIGHT - 1);
        assert_int_equal(p.ids[i], distance > 2.1 && distance < 8);
    }
    picture_free(&p);
}

// Of all kinds of surface, lines and masks among them.
static void the_hardware_draws_nearly_the_same(void **state)
{
    fixture *f = *state;
    fixture *other = fixture_open((culet_renderer_desc){.raster = CULET_RASTER_HARDWARE});
    showroom_fill(f, 1);
    showroom_fill(other, 1);
    dice d = {4};
    for (int round = 0; round < 8; round++) {
        culet_camera camera = showroom_camera(&d);
        picture own = draw(f, camera), theirs = draw(other, camera);
        uint32_t differing = 0;
        for (size_t i = 0; i < PIXELS; i++)
            differing +=
                own.ids[i] != theirs.ids[i] || abs(own.rgba[4 * i] - theirs.rgba[4 * i]) > 3;
        assert_uint_in_range(differing, 0, PIXELS / 100);
        picture_free(&own);
        picture_free(&theirs);
    }
    fixture_close(other);
}

#define COMPUTE_TEST(test) cmocka_unit_test_setup_teardown(test, setup, fixture_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMPUTE_TEST(corners_and_edges_on_samples_go_to_one_triangle),
        COMPUTE_TEST(a_square_has_its_top_and_left),
        COMPUTE_TEST(a_box_around_the_eye_is_closed),
        COMPUTE_TEST(an_endless_tunnel_is_closed),
        COMPUTE_TEST(a_sheet_at_a_slant_has_no_cracks),
        COMPUTE_TEST(vast_triangles_have_the_right_depth),
        COMPUTE_TEST(the_near_and_far_planes_cut_at_their_distances),
        COMPUTE_TEST(the_hardware_draws_nearly_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
