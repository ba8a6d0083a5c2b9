// Shows that `verify` follows a scene's changing views, and that it can fail.
#include "bundled_vulkan.h"
#include "commands.h"
#include "platform.h"

#include <cmocka.h>

// ---- A scene that does all that a shot can ------------------------------------------------------

static culet_result create_triangle(const builtin_setup *setup, void **state,
                                    scene_contents *contents, culet_error *error)
{
    (void)state, (void)error;
    static const float corners[] = {-1, -1, -3, 1, -1, -3, 0, 1, -3};
    culet_mesh mesh = culet_mesh_create(
        setup->renderer, &(culet_mesh_desc){.positions = corners, .vertex_count = 3});
    contents->objects = contents->instances = 1;
    return culet_instances_create(setup->renderer, &(culet_instance_desc){.mesh = mesh}, 1, NULL);
}

static culet_result change_views(void *state, scene_moment moment, scene_shot *shot,
                                 culet_error *error)
{
    (void)state, (void)error;
    uint32_t frame = moment.frame;
    scene_view *main_view = &shot->views[0], *second = &shot->views[1];
    *second = *main_view;
    shot->view_count = frame == 3 ? 1 : 2;
    main_view->desc.width += frame / 2;
    main_view->desc.mode = frame == 2 ? CULET_MODE_DIRECT : main_view->desc.mode;
    main_view->cut = frame == 4;
    second->desc.viewport = (culet_rect){3, 2, 9, 7};
    second->asleep = frame == 1;
    if (frame == 5)
        second->desc = (culet_view_desc){0};
    return CULET_OK;
}

static const builtin_scene views_scene = {
    .name = "views", .verify_frames = 6, .create = create_triangle, .advance = change_views};

// Takes the place of the command's own list.
const builtin_scene *const builtin_scenes[] = {&views_scene, NULL};

// Six frames of the main view and three of the second, in each mode.
enum { SAMPLES = (6 + 3) * MODE_COUNT };

// ---- Planted faults -----------------------------------------------------------------------------

static struct {
    int spoilt_picture, spoilt_stats; // which to spoil, counting from 1
    bool late_validation_message;
    int pictures, stats; // seen so far
    culet_logger logger;
} plan;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker dictates these names.
__typeof__(culet_readback_take) __real_culet_readback_take, __wrap_culet_readback_take;
__typeof__(culet_view_stats) __real_culet_view_stats, __wrap_culet_view_stats;
__typeof__(culet_renderer_create) __real_culet_renderer_create, __wrap_culet_renderer_create;
__typeof__(culet_renderer_destroy) __real_culet_renderer_destroy, __wrap_culet_renderer_destroy;

culet_result __wrap_culet_readback_take(culet_renderer *renderer, culet_readback readback,
                                        culet_wait wait, void *pixels, size_t bytes)
{
    culet_result result = __real_culet_readback_take(renderer, readback, wait, pixels, bytes);
    if (++plan.pictures == plan.spoilt_picture)
        ((uint32_t *)pixels)[bytes / 4 - 1] ^= 1;
    return result;
}

culet_result __wrap_culet_view_stats(culet_renderer *renderer, culet_view view, uint64_t frame,
                                     culet_wait wait, culet_stats *stats)
{
    culet_result result = __real_culet_view_stats(renderer, view, frame, wait, stats);
    stats->counts.main += ++plan.stats == plan.spoilt_stats;
    return result;
}

culet_result __wrap_culet_renderer_create(const culet_renderer_desc *desc,
                                          culet_renderer **renderer)
{
    plan.logger = desc->logger;
    return __real_culet_renderer_create(desc, renderer);
}

void __wrap_culet_renderer_destroy(culet_renderer *renderer)
{
    __real_culet_renderer_destroy(renderer);
    if (plan.late_validation_message)
        plan.logger.write(plan.logger.user, CULET_LOG_VALIDATION, "planted by the test");
}
// NOLINTEND(bugprone-reserved-identifier)

// ---- Tests --------------------------------------------------------------------------------------

static exit_status verify_with(const char *option)
{
    const char *const arguments[] = {"builtin:views", "--size=20x15", option};
    command_run run = {0};
    assert_int_equal(options_parse(option ? 3 : 2, arguments, &run.options, &run.error), CULET_OK);
    return run_finish(&run, verify_command(&run));
}

static int plan_no_faults(void **state)
{
    (void)state;
    plan = (__typeof__(plan)){0};
    return 0;
}

static void every_view_that_is_drawn_is_compared(void **state)
{
    (void)state;
    assert_int_equal(verify_with("--validate"), STATUS_DONE);
    assert_int_equal(plan.pictures, 2 * SAMPLES);
    assert_int_equal(plan.stats, SAMPLES);
}

static void one_bit_of_depth_is_a_difference(void **state)
{
    (void)state;
    plan.spoilt_picture = 1;
    assert_int_equal(verify_with(NULL), STATUS_DIFFERENT);
}

static void an_object_where_none_should_be_is_a_difference(void **state)
{
    (void)state;
    plan.spoilt_picture = 2 * SAMPLES;
    assert_int_equal(verify_with(NULL), STATUS_DIFFERENT);
}

static void a_wrong_count_is_a_difference(void **state)
{
    (void)state;
    plan.spoilt_stats = SAMPLES / 2;
    assert_int_equal(verify_with(NULL), STATUS_DIFFERENT);
}

static void validation_at_destruction_fails_the_run(void **state)
{
    (void)state;
    remove("unvalidated.png");
    plan.late_validation_message = true;
    assert_int_equal(verify_with("--output=unvalidated.png"), STATUS_DEVICE);
    assert_int_equal(platform_path_kind("unvalidated.png"), PATH_MISSING);
}

int main(void)
{
    use_bundled_vulkan();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(every_view_that_is_drawn_is_compared, plan_no_faults),
        cmocka_unit_test_setup(one_bit_of_depth_is_a_difference, plan_no_faults),
        cmocka_unit_test_setup(an_object_where_none_should_be_is_a_difference, plan_no_faults),
        cmocka_unit_test_setup(a_wrong_count_is_a_difference, plan_no_faults),
        cmocka_unit_test_setup(validation_at_destruction_fails_the_run, plan_no_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
