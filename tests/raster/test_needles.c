// Long, thin triangles have the right depth all along, where the slope's terms nearly cancel.
#include "oracle.h"
#include "showroom.h"

enum { SIDE = 64, NEEDLES = 30, ROUNDS = 120 };

// The point that shows at `pixel` from the middle, with `pixel.z` as its raw depth.
static vector unproject(const culet_camera *camera, vector pixel)
{
    if (camera->ortho_height != 0)
        return (vector){pixel.x, pixel.y, (pixel.z - 1) * camera->far_plane};
    return times((vector){pixel.x * 2 / SIDE, pixel.y * 2 / SIDE, -1},
                 camera->near_plane / pixel.z);
}

// It crosses the picture, and slopes along its length far more than across it.
static void make_needle(dice *d, const culet_camera *camera, float corners[9])
{
    double angle = between(d, 0, TURN), pixels = log_between(d, 10, 60000);
    double width = log_between(d, 0.05, 2), depth = between(d, 0.3, 0.7);
    vector along = {cos(angle) * pixels, sin(angle) * pixels, between(d, -0.29, 0.29)};
    vector across = {-sin(angle) * width, cos(angle) * width, 0};
    vector middle = within(d, SIDE / 2.0);
    middle.z = depth;
    vector tip = minus(middle, times(along, between(d, 0, 1)));
    vector points[] = {tip, plus(tip, along),
                       plus(plus(tip, times(along, between(d, 0, 1))), across)};
    size_t first = below(d, 3);
    for (size_t i = 0; i < 3; i++)
        store_floats(corners + 3 * i, unproject(camera, points[(first + i) % 3]));
}

static void the_oracle_accepts_needles(void **state)
{
    (void)state;
    fixture *f = fixture_open((culet_renderer_desc){.raster = CULET_RASTER_COMPUTE});
    oracle_instance judged = {
        .transform.basis = {1, 0, 0, 0, 1, 0, 0, 0, 1},
        .material = culet_material_defaults(),
        .id = 1,
    };
    judged.material.double_sided = true;
    culet_material material = culet_material_create(f->renderer, &judged.material);
    culet_view_desc desc = {
        .width = SIDE, .height = SIDE, .viewport = {0, 0, SIDE, SIDE}, .look.no_shadows = true};
    culet_view view = add_view(f, &desc);
    const culet_camera cameras[] = {
        {.forward = {0, 0, -1}, .up = {0, 1, 0}, .fov_y = TURN / 4, .near_plane = 1},
        {.forward = {0, 0, -1}, .up = {0, 1, 0}, .ortho_height = SIDE, .far_plane = 1e5},
    };
    dice d = {1};
    uint64_t covered = 0;
    for (int round = 0; round < ROUNDS; round++) {
        desc.camera = cameras[round % 2];
        float corners[NEEDLES][9];
        for (int i = 0; i < NEEDLES; i++)
            make_needle(&d, &desc.camera, corners[i]);
        const culet_mesh_desc needles = {.positions = corners[0], .vertex_count = 3 * NEEDLES};
        judged.mesh = &needles;
        culet_instance instance = culet_instance_create(
            f->renderer,
            &(culet_instance_desc){.mesh = add_mesh(f, &needles), .material = material, .id = 1});
        assert_ok(f, culet_view_set_camera(f->renderer, view, &desc.camera));
        assert_ok(f, culet_render(f->renderer, &view, 1));
        picture p = picture_read(f, view, SIDE, SIDE);
        oracle_verdict verdict = oracle_judge(&(oracle_scene){&judged, 1}, &desc,
                                              &(oracle_picture){p.raw_depth, p.depth, p.ids});
        assert_string_equal(verdict.fault, "");
        covered += verdict.covered;
        picture_free(&p);
        assert_ok(f, culet_instance_destroy(f->renderer, instance));
    }
    assert_true(covered > (uint64_t)ROUNDS * NEEDLES);
    fixture_close(f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_oracle_accepts_needles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
