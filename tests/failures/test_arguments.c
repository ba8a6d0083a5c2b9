// Calls the whole API with null pointers, dead and foreign handles, and values out of range.
#include "fixture.h"

#include <culet/culet_camera.h>
#include <culet/culet_canvas.h>
#include <culet/culet_diagnostics.h>
#include <culet/culet_pick.h>

#include <float.h>
#include <math.h>
#include <string.h>

// Values outside an enum are among the things to refuse.
// NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange)

// A call that returns a handle, as one that returns a result.
#define MADE(call) (CULET_IS_NULL(call) ? culet_last_error(r)->code : CULET_OK)
#define REFUSED(code, call) refused(r, call, CULET_ERROR_##code, #call)
#define BAD(call) REFUSED(ARGUMENT, call)

static const culet_transform still = {.basis = {1, 0, 0, 0, 1, 0, 0, 0, 1}};
static const culet_view_desc small_view = {.width = 16, .height = 16, .look.no_shadows = true};
static const culet_mesh_desc triangle = {.positions = (const float[9]){0}, .vertex_count = 3};
static const culet_texture_desc texel = {.width = 1, .height = 1, .pixels = (const uint8_t[4]){0}};
static const culet_light_desc lamp = {.color = {1, 1, 1}};

static void refused(culet_renderer *r, culet_result result, culet_result code, const char *call)
{
    const culet_error *error = culet_last_error(r);
    if (result != code || error->code != code || !error->message[0])
        fail_msg("%s: \"%s\", and the message \"%s\"", call, culet_result_name(result),
                 error->message);
    // Leaves an error of another kind, which cannot pass for the next one.
    if (code == CULET_ERROR_ARGUMENT)
        (void)culet_view_cut(r, (culet_view){0});
    else
        (void)culet_set_environment(r, NULL);
}

// One handle of each kind.
typedef struct handles {
    culet_mesh mesh;
    culet_material material;
    culet_instance instance;
    culet_texture texture;
    culet_light light;
    culet_canvas canvas;
    culet_sprite sprite;
    culet_view view;
    culet_readback readback;
} handles;

static handles make_handles(fixture *f)
{
    culet_renderer *r = f->renderer;
    const culet_sprite_desc sprite = culet_sprite_defaults();
    culet_view_desc minimised = {0}; // renders without pipelines
    handles h = {.mesh = culet_mesh_create(r, &triangle)};
    h.material = add_material(f, 1, 1, 1, 1);
    h.instance = add_scaled(f, (culet_instance_desc){.mesh = h.mesh}, 1, 1, 1);
    h.texture = culet_texture_create(r, &texel);
    h.light = culet_light_create(r, &lamp);
    h.canvas = culet_canvas_create(r);
    h.sprite = culet_sprite_create(r, h.canvas, &sprite);
    h.view = culet_view_create(r, &minimised);
    assert_ok(f, culet_render(r, &h.view, 1));
    h.readback = culet_view_request(r, h.view, CULET_IDS);
    return h;
}

static void destroy_handles(fixture *f, const handles *h)
{
    culet_renderer *r = f->renderer;
    assert_ok(f, culet_readback_take(r, h->readback, CULET_POLL, NULL, 0));
    assert_ok(f, culet_view_destroy(r, h->view));
    assert_ok(f, culet_sprite_destroy(r, h->sprite));
    assert_ok(f, culet_canvas_destroy(r, h->canvas));
    assert_ok(f, culet_light_destroy(r, h->light));
    assert_ok(f, culet_texture_destroy(r, h->texture));
    assert_ok(f, culet_instance_destroy(r, h->instance));
    assert_ok(f, culet_material_destroy(r, h->material));
    assert_ok(f, culet_mesh_destroy(r, h->mesh));
}

#define USE(call) refused(r, call, code, #call)

static void use_scene_handles(culet_renderer *r, const handles *h, culet_result code)
{
    const culet_material_desc material = culet_material_defaults();
    const culet_sprite_desc sprite = culet_sprite_defaults();
    const culet_instance_desc instance = {.mesh = h->mesh};
    USE(culet_mesh_update(r, h->mesh, &triangle));
    USE(culet_mesh_pose(r, h->mesh, NULL, NULL));
    USE(culet_mesh_destroy(r, h->mesh));
    USE(culet_texture_update(r, h->texture, texel.pixels, 4));
    USE(culet_texture_destroy(r, h->texture));
    USE(culet_material_update(r, h->material, &material));
    USE(culet_material_get(r, h->material, &(culet_material_desc){0}));
    USE(culet_material_destroy(r, h->material));
    USE(MADE(culet_instance_create(r, &instance)));
    USE(culet_instance_update(r, h->instance, &instance));
    USE(culet_instance_move(r, h->instance, &still));
    assert_false(culet_instance_exists(r, h->instance));
    USE(culet_instances_get(r, &h->instance, 1, &(culet_instance_info){0}));
    USE(culet_instances_hide(r, &h->instance, 1, true));
    USE(culet_instances_select(r, &h->instance, 1, true));
    USE(culet_instances_set_layers(r, &h->instance, 1, 2));
    USE(culet_instances_set_tints(r, &h->instance, 1, texel.pixels, 1));
    USE(culet_instances_set_materials(r, &h->instance, 1, &(culet_material){0}, 1));
    USE(culet_instance_destroy(r, h->instance));
    USE(culet_light_update(r, h->light, &lamp));
    USE(culet_light_destroy(r, h->light));
    USE(culet_canvas_set_camera(r, h->canvas, &(culet_canvas_camera){0}));
    USE(culet_canvas_clear(r, h->canvas));
    USE(culet_canvas_destroy(r, h->canvas));
    USE(MADE(culet_sprite_create(r, h->canvas, &sprite)));
    USE(culet_sprite_update(r, h->sprite, &sprite));
    USE(culet_sprite_destroy(r, h->sprite));
}

static void use_view_handles(culet_renderer *r, const handles *h, culet_result code)
{
    uint32_t word;
    culet_stats stats;
    culet_explanation why;
    culet_capture *capture;
    USE(culet_view_update(r, h->view, &small_view));
    USE(culet_view_set_camera(r, h->view, &small_view.camera));
    USE(culet_view_get(r, h->view, &(culet_view_desc){0}));
    USE(culet_view_cut(r, h->view));
    USE(culet_view_destroy(r, h->view));
    USE(culet_render(r, &h->view, 1));
    USE(culet_view_read(r, h->view, CULET_IDS, &word, sizeof word));
    USE(MADE(culet_view_request(r, h->view, CULET_IDS)));
    USE(culet_readback_open(r, h->readback, CULET_WAIT, &(const culet_picture *){NULL}));
    USE(culet_readback_take(r, h->readback, CULET_WAIT, &word, sizeof word));
    USE(culet_view_pick(r, h->view, (culet_area){0}, &(culet_hit){0}));
    USE(MADE(culet_view_request_pick(r, h->view, (culet_area){0})));
    USE(culet_readback_take_pick(r, h->readback, CULET_WAIT, &(culet_hit){0}));
    USE(culet_view_coverage(r, h->view, NULL, &(culet_coverage_list){0}));
    USE(culet_view_coverage_alone(r, h->view, &(culet_coverage_list){0}, &(const uint32_t *){0}));
    USE(MADE(culet_view_request_coverage(r, h->view, NULL)));
    USE(culet_readback_take_coverage(r, h->readback, CULET_WAIT, &(culet_coverage_list){0}));
    USE(culet_view_stats(r, h->view, 0, CULET_WAIT, &stats));
    USE(culet_view_diagnose(r, h->view, NULL));
    USE(culet_view_bins(r, h->view, 0, CULET_WAIT, NULL, 0, &word));
    USE(culet_view_explain(r, h->view, 0, h->instance, CULET_WAIT, &why));
    USE(culet_view_capture_next(r, h->view));
    USE(culet_view_take_capture(r, h->view, CULET_WAIT, &capture));
    USE(culet_vulkan_set_drawer(r, h->view, NULL));
    USE(culet_vulkan_deliver(r, &h->view, 1, &(culet_vulkan_target){0}));
}

static void use_handles_in_descs(culet_renderer *r, const handles *h, const handles *live)
{
    culet_material_desc material = culet_material_defaults();
    culet_sprite_desc sprite = culet_sprite_defaults();
    material.maps[CULET_MAP_EMISSIVE].texture = sprite.texture = h->texture;
    const culet_instance_desc instance = {.mesh = live->mesh, .material = h->material};
    REFUSED(HANDLE, culet_material_update(r, live->material, &material));
    REFUSED(HANDLE, culet_sprite_update(r, live->sprite, &sprite));
    REFUSED(HANDLE, culet_instance_update(r, live->instance, &instance));
    REFUSED(HANDLE, culet_instances_set_materials(r, &live->instance, 1, &h->material, 1));
    REFUSED(HANDLE, culet_view_diagnose(r, live->view, &(culet_diagnostics){.subject = h->view}));
}

static void only_live_handles_of_the_renderer_are_taken(void **state)
{
    fixture *f = *state;
    fixture *other = fixture_open((culet_renderer_desc){0});
    handles wrong[4] = {make_handles(f), make_handles(other)};
    destroy_handles(f, &wrong[0]);
    const handles live = make_handles(f); // in the same slots
    memset(&wrong[2], 0xFF, sizeof wrong[2]);
    for (int i = 0; i < 4; i++) {
        use_scene_handles(f->renderer, &wrong[i], CULET_ERROR_HANDLE);
        use_view_handles(f->renderer, &wrong[i], CULET_ERROR_HANDLE);
        if (!CULET_IS_NULL(wrong[i].mesh)) // in a desc, null means none
            use_handles_in_descs(f->renderer, &wrong[i], &live);
    }
    destroy_handles(f, &live);
    fixture_close(other);
}

static void a_null_renderer_is_an_error(void **state)
{
    (void)state;
    culet_renderer *r = NULL;
    const culet_material_desc material = culet_material_defaults();
    const culet_environment sky = culet_environment_defaults();
    size_t size;
    use_scene_handles(r, &(handles){0}, CULET_ERROR_ARGUMENT);
    use_view_handles(r, &(handles){0}, CULET_ERROR_ARGUMENT);
    BAD(MADE(culet_mesh_create(r, &triangle)));
    BAD(MADE(culet_texture_create(r, &texel)));
    BAD(MADE(culet_material_create(r, &material)));
    BAD(MADE(culet_light_create(r, &lamp)));
    BAD(MADE(culet_canvas_create(r)));
    BAD(MADE(culet_view_create(r, &small_view)));
    BAD(culet_set_environment(r, &sky));
    BAD(culet_present(r, &(culet_present_desc){0}));
    BAD(culet_vulkan_save_pipelines(r, NULL, &size));
    BAD(culet_vulkan_replace_shader(r, "shade", (uint32_t[1]){0}, 4));
    BAD(culet_renderer_create(NULL, NULL));
    BAD(culet_list_devices(NULL, 0, NULL, NULL));
    BAD(culet_list_devices(NULL, 1, &(uint32_t){0}, NULL));
    BAD(culet_capture_open("", 0, NULL, NULL));
    BAD(culet_capture_open(NULL, 64, &(culet_capture *){NULL}, NULL));
    BAD(culet_capture_read(NULL, CULET_IDS, &size, sizeof size, NULL));
    BAD(culet_capture_restore(NULL, r, &(culet_view){0}));
    assert_null(culet_capture_get_info(NULL));
    assert_null(culet_renderer_device(r));
    assert_null(culet_vulkan_timeline(r, NULL));
    assert_int_equal(culet_frame_id(r), 0);
    assert_int_equal(culet_highest_id(r), 0);
    assert_non_null(culet_result_name((culet_result)99));
    assert_non_null(culet_fate_name((culet_fate)99));
    culet_capture_destroy(NULL);
    culet_renderer_destroy(r);
}

static void null_pointers_in_edits_are_errors(void **state)
{
    culet_renderer *r = ((fixture *)*state)->renderer;
    const handles h = make_handles(*state);
    const culet_material_desc material = culet_material_defaults();
    BAD(MADE(culet_mesh_create(r, NULL)));
    BAD(MADE(culet_mesh_create(r, &(culet_mesh_desc){.vertex_count = 3})));
    BAD(culet_meshes_create(r, &triangle, 1, NULL));
    BAD(culet_mesh_update(r, h.mesh, NULL));
    BAD(culet_meshes_destroy(r, NULL, 1));
    BAD(MADE(culet_texture_create(r, NULL)));
    BAD(MADE(culet_material_create(r, NULL)));
    BAD(culet_materials_create(r, &material, 1, NULL));
    BAD(culet_material_update(r, h.material, NULL));
    BAD(culet_materials_destroy(r, NULL, 1));
    BAD(MADE(culet_instance_create(r, NULL)));
    BAD(culet_instance_update(r, h.instance, NULL));
    BAD(culet_instances_update(r, NULL, &(culet_instance_desc){.mesh = h.mesh}, 1));
    BAD(culet_instance_move(r, h.instance, NULL));
    BAD(culet_instances_move(r, NULL, &still, 1));
    BAD(culet_move_set_apply(r, culet_move_set_create(r, NULL, 0), NULL, 1));
    BAD(culet_instances_destroy(r, NULL, 1));
    BAD(culet_instances_get(r, NULL, 1, &(culet_instance_info){0}));
    BAD(culet_instances_get(r, &h.instance, 1, NULL));
    BAD(culet_instances_hide(r, NULL, 1, true));
    BAD(culet_instances_select(r, NULL, 1, true));
    BAD(culet_instances_set_layers(r, NULL, 1, 1));
    BAD(culet_instances_set_tints(r, NULL, 1, texel.pixels, 1));
    BAD(culet_instances_set_tints(r, &h.instance, 1, NULL, 1));
    BAD(culet_instances_set_materials(r, NULL, 1, &h.material, 1));
    BAD(culet_instances_set_materials(r, &h.instance, 1, NULL, 1));
    BAD(culet_material_get(r, h.material, NULL));
    BAD(culet_texture_update(r, h.texture, NULL, 4));
    BAD(culet_set_environment(r, NULL));
    BAD(MADE(culet_light_create(r, NULL)));
    BAD(culet_light_update(r, h.light, NULL));
    BAD(culet_canvas_set_camera(r, h.canvas, NULL));
    BAD(MADE(culet_sprite_create(r, h.canvas, NULL)));
    BAD(culet_sprite_update(r, h.sprite, NULL));
    BAD(culet_sprites_update(r, NULL, &(culet_sprite_desc){0}, 1));
    BAD(culet_sprites_destroy(r, NULL, 1));
    destroy_handles(*state, &h);
}

static void null_pointers_about_views_are_errors(void **state)
{
    culet_renderer *r = ((fixture *)*state)->renderer;
    const handles h = make_handles(*state);
    BAD(MADE(culet_view_create(r, NULL)));
    BAD(culet_view_update(r, h.view, NULL));
    BAD(culet_view_set_camera(r, h.view, NULL));
    BAD(culet_view_get(r, h.view, NULL));
    BAD(culet_view_pick(r, h.view, (culet_area){0}, NULL));
    BAD(culet_view_coverage(r, h.view, NULL, NULL));
    BAD(culet_view_coverage_alone(r, h.view, NULL, &(const uint32_t *){0}));
    BAD(culet_view_coverage_alone(r, h.view, &(culet_coverage_list){0}, NULL));
    BAD(culet_readback_open(r, h.readback, CULET_WAIT, NULL));
    BAD(culet_readback_take_pick(r, h.readback, CULET_WAIT, NULL));
    BAD(culet_readback_take_coverage(r, h.readback, CULET_WAIT, NULL));
    BAD(culet_render(r, NULL, 1));
    BAD(culet_view_read(r, h.view, CULET_IDS, NULL, 4));
    BAD(culet_view_stats(r, h.view, 0, CULET_WAIT, NULL));
    BAD(culet_view_diagnose(r, h.view, &(culet_diagnostics){.watched_count = 1}));
    BAD(culet_view_bins(r, h.view, 0, CULET_WAIT, NULL, 0, NULL));
    BAD(culet_view_bins(r, h.view, 0, CULET_WAIT, NULL, 1, &(uint32_t){0}));
    BAD(culet_view_explain(r, h.view, 0, h.instance, CULET_WAIT, NULL));
    BAD(culet_view_take_capture(r, h.view, CULET_WAIT, NULL));
    BAD(culet_capture_restore(NULL, r, &(culet_view){0}));
    BAD(culet_present(r, NULL));
    BAD(culet_vulkan_deliver(r, &h.view, 1, NULL));
    BAD(culet_vulkan_deliver(r, NULL, 1, &(culet_vulkan_target){0}));
    BAD(culet_vulkan_save_pipelines(r, NULL, NULL));
    BAD(culet_vulkan_replace_shader(r, NULL, (uint32_t[1]){0}, 4));
    BAD(culet_vulkan_replace_shader(r, "shade", NULL, 4));
    destroy_handles(*state, &h);
}

static void null_pointers_about_cameras_are_errors(void **state)
{
    (void)state;
    static const double identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const culet_intrinsics pinhole = {1, 1, 0, 0};
    const culet_clip_space clip = {0};
    culet_camera c = {0}, eyes[2];
    culet_ray ray;
    double values[16] = {0};
    const culet_result results[] = {
        culet_camera_set_pose(NULL, identity, CULET_AXES_OPENGL, NULL),
        culet_camera_set_pose(&c, NULL, CULET_AXES_OPENGL, NULL),
        culet_camera_get_pose(NULL, CULET_AXES_OPENGL, values, NULL),
        culet_camera_get_pose(&c, CULET_AXES_OPENGL, NULL, NULL),
        culet_camera_set_intrinsics(NULL, 1, 1, &pinhole, NULL),
        culet_camera_set_intrinsics(&c, 1, 1, NULL, NULL),
        culet_camera_get_intrinsics(NULL, 1, 1, &(culet_intrinsics){0}, NULL),
        culet_camera_get_intrinsics(&c, 1, 1, NULL, NULL),
        culet_camera_set_matrices(NULL, identity, NULL, clip, NULL),
        culet_camera_set_matrices(&c, NULL, identity, clip, NULL),
        culet_camera_get_matrices(NULL, 1, 1, clip, values, NULL, NULL),
        culet_camera_stereo(NULL, 1, 1, 1, 1, eyes, NULL),
        culet_camera_stereo(&c, 1, 1, 1, 1, NULL, NULL),
        culet_camera_ray(NULL, 1, 1, 0, 0, &ray, NULL),
        culet_camera_ray(&c, 1, 1, 0, 0, NULL, NULL),
        culet_camera_unproject(NULL, 1, 1, identity, values, NULL),
        culet_camera_unproject(&c, 1, 1, NULL, values, NULL),
        culet_camera_unproject(&c, 1, 1, identity, NULL, NULL),
        culet_camera_project(NULL, 1, 1, identity, values, NULL),
        culet_camera_project(&c, 1, 1, NULL, values, NULL),
        culet_camera_project(&c, 1, 1, identity, NULL, NULL),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        if (results[i] != CULET_ERROR_ARGUMENT)
            fail_msg("call %zu: \"%s\"", i, culet_result_name(results[i]));
}

// The first instance of each call is alive, and must be left as it is.
static void a_bulk_edit_changes_all_or_none(void **state)
{
    static const uint8_t tints[3 * 4] = {1, 2, 3, 4};
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    const handles h = make_handles(f);
    const culet_instance stale[] = {h.instance, {0}}, twice[] = {h.instance, h.instance};
    const culet_material materials[] = {
        h.material, {h.material.slot, h.material.generation + 1}, {0}};
    REFUSED(HANDLE, culet_instances_hide(r, stale, 2, true));
    REFUSED(HANDLE, culet_instances_select(r, stale, 2, true));
    REFUSED(HANDLE, culet_instances_set_layers(r, stale, 2, 4));
    REFUSED(HANDLE, culet_instances_set_tints(r, stale, 2, tints, 1));
    REFUSED(HANDLE, culet_instances_set_materials(r, stale, 2, materials, 1));
    REFUSED(HANDLE, culet_instances_set_materials(r, twice, 2, materials, 2));
    for (size_t given = 0; given <= 3; given += 3) {
        BAD(culet_instances_set_tints(r, twice, 2, tints, given));
        BAD(culet_instances_set_materials(r, twice, 2, materials, given));
    }
    BAD(culet_instance_update(r, h.instance, &(culet_instance_desc){.mesh = h.mesh, .flags = 7}));
    BAD(culet_texture_update(r, h.texture, tints, 3));

    culet_instance_info info;
    assert_ok(f, culet_instances_get(r, &h.instance, 1, &info));
    assert_true(info.flags == 0 && info.layers == 1 && info.tint[3] == 0);
    assert_true(CULET_IS_NULL(info.material));
    destroy_handles(f, &h);
}

// A count past a limit is refused before the array is read, so these arrays can be short.
static void counts_past_the_limits_are_errors(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    handles h = make_handles(f);
    const culet_material_desc material = culet_material_defaults();
    const culet_sprite_desc sprite = culet_sprite_defaults();
    const culet_instance_desc instance = {.mesh = h.mesh};
    const culet_diagnostics watching = {.watched = &h.instance,
                                        .watched_count = CULET_MAX_WATCHED + 1};
    REFUSED(LIMIT, culet_meshes_create(r, &triangle, CULET_MAX_MESHES + 1, &h.mesh));
    REFUSED(LIMIT, culet_materials_create(r, &material, CULET_MAX_MATERIALS + 1, &h.material));
    REFUSED(LIMIT, culet_instances_create(r, &instance, CULET_MAX_INSTANCES + 1, NULL));
    REFUSED(LIMIT, culet_instances_create(r, &instance, SIZE_MAX, NULL));
    REFUSED(LIMIT, culet_instances_get(r, &h.instance, SIZE_MAX, &(culet_instance_info){0}));
    REFUSED(LIMIT, culet_instances_hide(r, &h.instance, SIZE_MAX, true));
    REFUSED(LIMIT, culet_instances_select(r, &h.instance, SIZE_MAX, true));
    REFUSED(LIMIT, culet_instances_set_layers(r, &h.instance, SIZE_MAX, 1));
    REFUSED(LIMIT, culet_instances_set_tints(r, &h.instance, SIZE_MAX, texel.pixels, 1));
    REFUSED(LIMIT, culet_instances_set_materials(r, &h.instance, SIZE_MAX, &h.material, 1));
    REFUSED(LIMIT, MADE(culet_view_request_pick(r, h.view,
                                                (culet_area){.width = CULET_MAX_PICK_SIZE + 1})));
    REFUSED(LIMIT, culet_sprites_create(r, h.canvas, &sprite, CULET_MAX_SPRITES + 1, NULL));
    REFUSED(LIMIT, culet_view_diagnose(r, h.view, &watching));
    culet_mesh_desc mesh = triangle;
    mesh.vertex_count = UINT32_MAX;
    REFUSED(LIMIT, MADE(culet_mesh_create(r, &mesh)));
    mesh = triangle;
    mesh.indices = (uint32_t[3]){0};
    mesh.index_count = UINT32_MAX;
    REFUSED(LIMIT, MADE(culet_mesh_create(r, &mesh)));
    destroy_handles(f, &h);

    culet_view views[CULET_MAX_VIEWS];
    for (int i = 0; i < CULET_MAX_VIEWS; i++)
        views[i] = culet_view_create(r, &small_view);
    REFUSED(LIMIT, MADE(culet_view_create(r, &small_view)));
    for (int i = 0; i < CULET_MAX_VIEWS; i++)
        assert_ok(f, culet_view_destroy(r, views[i]));
}

#define VIEW(code, ...) REFUSED(code, culet_view_update(r, view, &(culet_view_desc){__VA_ARGS__}))
#define BATCH(...)                                                                                 \
    BAD(MADE(culet_batch_create(                                                                   \
        r, &(culet_batch_desc){.width = 8, .height = 8, .capacity = 1, __VA_ARGS__})))

static void view_values_out_of_range_are_errors(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    culet_view view = culet_view_create(r, &small_view);
    VIEW(LIMIT, .width = CULET_MAX_VIEW_SIZE + 1, .height = 1);
    VIEW(ARGUMENT, .width = 8, .height = 8, .viewport = {4, 0, 5, 8});
    VIEW(ARGUMENT, .width = 8, .height = 8, .viewport = {UINT32_MAX, 0, 2, 8});
    VIEW(ARGUMENT, .mode = (culet_mode)MODE_COUNT);
    VIEW(ARGUMENT, .lod_pixels = NAN);
    VIEW(ARGUMENT, .camera.position = {0, NAN, 0});
    VIEW(ARGUMENT, .camera.forward = {INFINITY, 0, 0});
    VIEW(ARGUMENT, .camera.fov_y = 4);
    VIEW(ARGUMENT, .camera = {.near_plane = 2, .far_plane = 1});
    VIEW(ARGUMENT, .camera = {.panorama = true, .fov_y = 1});
    VIEW(ARGUMENT, .camera = {.panorama = true, .jitter = {0, 0.5}});
    VIEW(ARGUMENT, .look.cap_color = {0, 0, 0, 2});
    VIEW(ARGUMENT, .look.selection_color = {NAN});
    VIEW(ARGUMENT, .draw.clip_planes[5] = {0, 0, 0, 1});
    VIEW(ARGUMENT, .draw.clip_planes[0] = {1, 0, 0, INFINITY});
    VIEW(ARGUMENT, .draw.clip_planes[2] = {NAN, 1, 0, 0});
    VIEW(ARGUMENT, .draw.line_width = CULET_MAX_LINE_WIDTH + 1);
    VIEW(ARGUMENT, .draw.point_size = -1);
    VIEW(ARGUMENT, .outputs = 1U << 31);
    BATCH(.outputs = 1U << 31);
    BATCH(.draw.clip_planes[1] = {0, 0, 0, 1});
    BATCH(.draw.line_width = NAN);

    uint32_t ids[16 * 16];
    culet_stats stats;
    BAD(culet_view_read(r, view, CULET_IDS, ids, sizeof ids));
    BAD(culet_view_pick(r, view, (culet_area){0}, &(culet_hit){0}));
    BAD(culet_view_coverage(r, view, NULL, &(culet_coverage_list){0}));
    BAD(culet_render(r, (culet_view[]){view, view}, 2));
    assert_ok(f, culet_render(r, &view, 1));
    BAD(culet_view_read(r, view, (culet_output)99, ids, sizeof ids));
    BAD(culet_view_read(r, view, CULET_IDS, ids, sizeof ids - 1));
    BAD(culet_view_read(r, view, CULET_IDS, NULL, 0));
    BAD(culet_view_read(r, view, CULET_LINEAR, ids, sizeof ids));
    BAD(culet_view_read(r, view, CULET_BASE_COLOR, ids, sizeof ids)); // it was not asked for
    BAD(culet_view_stats(r, view, UINT64_MAX, CULET_WAIT, &stats));
    BAD(culet_view_diagnose(r, view, &(culet_diagnostics){.paint = (culet_paint)99}));
    assert_ok(f, culet_view_destroy(r, view));
}

// Gives one of the transform's twelve values another.
static culet_transform spoilt(int value, double poison)
{
    culet_transform t = still;
    t.position[2] = -3;
    if (value < 3)
        t.position[value] = poison;
    else
        t.basis[value - 3] = (float)poison;
    return t;
}

// The wild instances are created among the sound ones, so that they share groups and bounds.
static void wild_transforms_hide_nothing(void **state)
{
    enum { VALUES = 12, WILD_ID = 100 };
    static const double poisons[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -1e30, 1e19, 1e-40};
    fixture *f = *state;
    culet_instance wild[VALUES];
    for (int i = 0; i < VALUES; i++) {
        culet_instance_desc desc = {.mesh = f->cube, .position = {i - 6, i % 3 * 2 - 2, -12}};
        add_scaled(f, desc, 0.5F, 0.5F, 0.5F);
        desc.id = WILD_ID;
        wild[i] = add_scaled(f, desc, NAN, 1, 1);
    }
    const mode_views views = mode_views_create(f, small_view);
    picture sound = render_all_modes(f, &views);
    assert_true(picture_count(&sound, 0) < 16 * 16 - VALUES);

    for (size_t p = 0; p < sizeof poisons / sizeof poisons[0]; p++) {
        for (int i = 0; i < VALUES; i++) {
            const culet_transform t = spoilt(i, poisons[p]);
            assert_ok(f, culet_instance_move(f->renderer, wild[i], &t));
        }
        for (int frame = 0; frame < 2; frame++) { // the second has the first as its history
            picture seen = render_all_modes(f, &views);
            for (int i = 0; i < 16 * 16; i++)
                if (!isfinite(poisons[p]) || seen.ids[i] != WILD_ID)
                    assert_int_equal(seen.ids[i], sound.ids[i]);
            picture_free(&seen);
        }
    }
    picture_free(&sound);
}

// NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_null_renderer_is_an_error),
        cmocka_unit_test(null_pointers_in_edits_are_errors),
        cmocka_unit_test(null_pointers_about_views_are_errors),
        cmocka_unit_test(null_pointers_about_cameras_are_errors),
        cmocka_unit_test(a_bulk_edit_changes_all_or_none),
        cmocka_unit_test(only_live_handles_of_the_renderer_are_taken),
        cmocka_unit_test(counts_past_the_limits_are_errors),
        cmocka_unit_test(view_values_out_of_range_are_errors),
        cmocka_unit_test(wild_transforms_hide_nothing),
    };
    return cmocka_run_group_tests(tests, fixture_setup, fixture_teardown);
}
