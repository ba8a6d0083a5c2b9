// Handles, edits and what they upload.
#include "fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const culet_view_desc small_view = {.width = 32, .height = 32, .camera.position = {0, 0, 8}};

static void assert_error(const fixture *f, culet_result result, culet_result code, const char *text)
{
    assert_int_equal(result, code);
    assert_int_equal(culet_last_error(f->renderer)->code, code);
    if (!strstr(culet_last_error(f->renderer)->message, text))
        fail_msg("\"%s\" lacks \"%s\"", culet_last_error(f->renderer)->message, text);
}

static uint32_t pixels_of(fixture *f, const mode_views *views, uint32_t id)
{
    picture p = render_all_modes(f, views);
    uint32_t count = picture_count(&p, id);
    picture_free(&p);
    return count;
}

static void stale_and_foreign_handles_are_errors(void **state)
{
    fixture *f = *state;
    culet_instance old = add_scaled(f, (culet_instance_desc){.mesh = f->cube}, 1, 1, 1);
    assert_ok(f, culet_instance_destroy(f->renderer, old));
    culet_instance heir = add_scaled(f, (culet_instance_desc){.mesh = f->cube}, 1, 1, 1);
    assert_int_equal(heir.slot, old.slot);
    assert_error(f, culet_instance_destroy(f->renderer, old), CULET_ERROR_HANDLE, "destroyed");
    assert_error(f, culet_instance_destroy(f->renderer, (culet_instance){0}), CULET_ERROR_HANDLE,
                 "null");

    fixture *other = fixture_open((culet_renderer_desc){0});
    assert_error(f, culet_mesh_destroy(f->renderer, other->cube), CULET_ERROR_HANDLE, "another");
    fixture_close(other);
}

static void a_bulk_call_that_fails_changes_nothing(void **state)
{
    fixture *f = *state;
    mode_views views = mode_views_create(f, small_view);
    const culet_instance_desc descs[] = {{.mesh = f->cube, .id = 1}, {.id = 2}};
    assert_error(f, culet_instances_create(f->renderer, descs, 2, NULL), CULET_ERROR_HANDLE,
                 "mesh");
    assert_int_equal(pixels_of(f, &views, 1), 0);

    const culet_instance handles[] = {add_scaled(f, descs[0], 1, 1, 1), {0}};
    assert_error(f, culet_instances_destroy(f->renderer, handles, 2), CULET_ERROR_HANDLE, "null");
    assert_true(pixels_of(f, &views, 1) > 0);
}

static void a_broken_mesh_is_refused_with_its_label(void **state)
{
    fixture *f = *state;
    culet_mesh mesh;
    culet_mesh_desc desc = {.label = "roof",
                            .positions = (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0},
                            .vertex_count = 3,
                            .indices = (uint32_t[]){0, 1, 3},
                            .index_count = 3};
    assert_error(f, culet_meshes_create(f->renderer, &desc, 1, &mesh), CULET_ERROR_ARGUMENT,
                 "\"roof\": index 2");
    assert_true(CULET_IS_NULL(mesh));
    desc.positions = (float[]){0, 0, 0, NAN, 0, 0, 0, 1, 0};
    assert_error(f, culet_mesh_update(f->renderer, f->cube, &desc), CULET_ERROR_ARGUMENT,
                 "vertex 1");
}

static void instances_outlive_the_handles_of_their_mesh_and_material(void **state)
{
    fixture *f = *state;
    mode_views views = mode_views_create(f, small_view);
    culet_material material = add_material(f, 1, 0, 0, 1);
    add_scaled(f, (culet_instance_desc){.mesh = f->cube, .material = material, .id = 1}, 1, 1, 1);
    uint32_t before = pixels_of(f, &views, 1);
    assert_ok(f, culet_mesh_destroy(f->renderer, f->cube));
    assert_ok(f, culet_material_destroy(f->renderer, material));
    add_material(f, 0, 1, 0, 0.5F);
    assert_true(before > 0);
    assert_int_equal(pixels_of(f, &views, 1), before);
}

static void instances_follow_their_mesh_and_material(void **state)
{
    fixture *f = *state;
    mode_views views = mode_views_create(f, small_view);
    culet_material material = add_material(f, 1, 0, 0, 1);
    add_scaled(f,
               (culet_instance_desc){
                   .mesh = f->square, .material = material, .position = {50, 0, 0}, .id = 1},
               1, 1, 1);
    assert_int_equal(pixels_of(f, &views, 1), 0);

    const culet_mesh_desc wide = {.positions = (float[]){-200, -50, 0, 0, -50, 0, -50, 99, 0},
                                  .vertex_count = 3};
    assert_ok(f, culet_mesh_update(f->renderer, f->square, &wide));
    assert_int_equal(pixels_of(f, &views, 1), 32 * 32);

    culet_material_desc glass = culet_material_defaults();
    glass.alpha_mode = CULET_ALPHA_BLEND;
    assert_ok(f, culet_material_update(f->renderer, material, &glass));
    assert_int_equal(pixels_of(f, &views, 1), 32 * 32);
    glass.base_color[3] = 0.5F;
    assert_ok(f, culet_material_update(f->renderer, material, &glass));
    assert_int_equal(pixels_of(f, &views, 1), 0);
}

static void a_transform_that_is_not_finite_draws_nothing(void **state)
{
    fixture *f = *state;
    mode_views views = mode_views_create(f, small_view);
    culet_instance broken =
        add_scaled(f, (culet_instance_desc){.mesh = f->cube, .id = 1}, NAN, 1, 1);
    assert_int_equal(pixels_of(f, &views, 0), 32 * 32);
    const culet_transform mended = {.basis = {1, 0, 0, 0, 1, 0, 0, 0, 1}};
    assert_ok(f, culet_instance_move(f->renderer, broken, &mended));
    assert_true(pixels_of(f, &views, 1) > 0);
}

static uint64_t bytes_of_next_frame(fixture *f, culet_view view)
{
    culet_stats stats;
    assert_ok(f, culet_render(f->renderer, &view, 1));
    assert_ok(f, culet_view_stats(f->renderer, view, 0, CULET_WAIT, &stats));
    return stats.uploaded_bytes;
}

static void only_changes_are_uploaded(void **state)
{
    fixture *f = *state;
    culet_view_desc desc = small_view;
    desc.look.no_shadows = true; // each map that a move outdates is a view, with its own constants
    culet_view view = culet_view_create(f->renderer, &desc);
    bytes_of_next_frame(f, view);
    uint64_t when_empty = bytes_of_next_frame(f, view);
    culet_instance last;
    for (int i = 0; i < 20000; i++)
        last =
            add_scaled(f, (culet_instance_desc){.mesh = f->cube, .position = {i, 0, 99}}, 1, 1, 1);
    assert_true(bytes_of_next_frame(f, view) > (uint64_t)20000 * 64);
    assert_int_equal(bytes_of_next_frame(f, view), when_empty);
    assert_ok(f, culet_instance_move(f->renderer, last, &(culet_transform){0}));
    assert_true(bytes_of_next_frame(f, view) < when_empty + 1024);
}

static void a_request_keeps_its_frame(void **state)
{
    fixture *f = *state;
    culet_view view = culet_view_create(f->renderer, &small_view);
    culet_instance cube = add_scaled(f, (culet_instance_desc){.mesh = f->cube, .id = 5}, 1, 1, 1);
    assert_ok(f, culet_render(f->renderer, &view, 1));
    culet_readback ticket = culet_view_request(f->renderer, view, CULET_IDS);
    assert_ok(f, culet_instance_destroy(f->renderer, cube));
    assert_ok(f, culet_render(f->renderer, &view, 1));
    assert_ok(f, culet_view_destroy(f->renderer, view));

    uint32_t ids[32][32];
    assert_error(f, culet_readback_take(f->renderer, ticket, CULET_WAIT, ids, sizeof ids - 1),
                 CULET_ERROR_ARGUMENT, "32x32");
    assert_ok(f, culet_readback_take(f->renderer, ticket, CULET_WAIT, ids, sizeof ids));
    assert_int_equal(ids[16][16], 5);
    assert_error(f, culet_readback_take(f->renderer, ticket, CULET_WAIT, ids, sizeof ids),
                 CULET_ERROR_HANDLE, "readback");
}

static void an_unknown_device_is_named(void **state)
{
    (void)state;
    culet_error error;
    culet_renderer *renderer;
    const culet_renderer_desc desc = {.device = "abacus", .error = &error};
    assert_int_equal(culet_renderer_create(&desc, &renderer), CULET_ERROR_ARGUMENT);
    assert_null(renderer);
    assert_non_null(strstr(error.message, "abacus"));
}

// Only the groups that hold its instances are fitted again.
static void a_mesh_that_grows_is_seen_at_once(void **state)
{
    fixture *f = *state;
    enum { COUNT = 6400, SMALL = 1 };
    const float small[] = {-0.01F, 0, 0, 0.01F, 0, 0, 0, 0.01F, 0};
    const float large[] = {-9, -9, 0, 9, -9, 0, 0, 9, 0};
    culet_mesh mesh =
        culet_mesh_create(f->renderer, &(culet_mesh_desc){.positions = small, .vertex_count = 3});
    culet_instance own[4];
    for (int i = 0; i < 4; i++)
        own[i] = add_scaled(
            f, (culet_instance_desc){.mesh = mesh, .position = {5, 0, -4.0 - i}, .id = SMALL}, 1, 1,
            1);
    for (int i = 0; i < COUNT; i++)
        add_scaled(f, (culet_instance_desc){.mesh = f->cube, .position = {i + 500, 0, 50}, .id = 9},
                   1, 1, 1);
    // The first, the last and one between them leave the mesh's list.
    assert_ok(f,
              culet_instances_destroy(f->renderer, (culet_instance[]){own[1], own[0], own[3]}, 3));
    mode_views views = mode_views_create(f, (culet_view_desc){.width = 32, .height = 32});
    for (int frame = 0; frame < 4; frame++) {
        bool is_large = frame % 2;
        const culet_mesh_desc desc = {.positions = is_large ? large : small, .vertex_count = 3};
        assert_ok(f, culet_mesh_update(f->renderer, mesh, &desc));
        picture p = render_all_modes(f, &views);
        assert_int_equal(picture_count(&p, SMALL) > 100, is_large);
        picture_free(&p);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(stale_and_foreign_handles_are_errors),
        FIXTURE_TEST(a_bulk_call_that_fails_changes_nothing),
        FIXTURE_TEST(a_broken_mesh_is_refused_with_its_label),
        FIXTURE_TEST(instances_outlive_the_handles_of_their_mesh_and_material),
        FIXTURE_TEST(instances_follow_their_mesh_and_material),
        FIXTURE_TEST(a_transform_that_is_not_finite_draws_nothing),
        FIXTURE_TEST(only_changes_are_uploaded),
        FIXTURE_TEST(a_request_keeps_its_frame),
        FIXTURE_TEST(an_unknown_device_is_named),
        FIXTURE_TEST(a_mesh_that_grows_is_seen_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
