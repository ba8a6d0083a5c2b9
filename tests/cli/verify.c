// Shows that `verify` follows a scene's changing views, and that it can fail.
#include "bundled_vulkan.h"
#include "commands.h"
#include "output/capture_file.h"
#include "platform.h"

#include <cmocka.h>

// ---- A scene that does all that a plan can ------------------------------------------------------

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

static culet_result change_views(void *state, scene_moment moment, frame_plan *plan,
                                 culet_error *error)
{
    (void)state, (void)error;
    uint32_t frame = moment.frame;
    scene_view *main_view = &plan->views[0], *second = &plan->views[1];
    *second = *main_view;
    plan->view_count = frame == 3 ? 1 : 2;
    main_view->desc.width += frame / 2;
    main_view->desc.mode = frame == 2 ? CULET_MODE_DIRECT : main_view->desc.mode;
    main_view->cut = frame == 4;
    second->desc.viewport = (culet_rect){3, 2, 9, 7};
    second->asleep = frame == 1;
    if (frame == 5)
        second->desc = (culet_view_desc){0};
    return CULET_OK;
}

static culet_result expect_culling(void *state, scene_moment moment, frame_plan *plan,
                                   culet_error *error)
{
    (void)state, (void)error;
    plan->views[0].expectations = (expectation_list){
        1, {{MEASURE_POST_OCCLUDED, .least = moment.frame, .most = EXPECT_NO_LIMIT}}};
    return CULET_OK;
}

static culet_result sleep_and_shrink(void *state, scene_moment moment, frame_plan *plan,
                                     culet_error *error)
{
    (void)state, (void)error;
    plan->views[0].desc.width = moment.frame % 3 == 0 ? 0 : moment.frame;
    plan->views[0].asleep = moment.frame == 2;
    return CULET_OK;
}

static const builtin_scene views_scene = {.name = "views",
                                          .verify_frames = 6,
                                          .acceptance = true,
                                          .needs.check_memory = true,
                                          .create = create_triangle,
                                          .advance = change_views};

// Its second frame expects that the triangle is hidden.
static const builtin_scene boast_scene = {.name = "boast",
                                          .verify_frames = 2,
                                          .acceptance = true,
                                          .create = create_triangle,
                                          .advance = expect_culling};

static const builtin_scene fitful_scene = {
    .name = "fitful", .verify_frames = 5, .create = create_triangle, .advance = sleep_and_shrink};

// Takes the place of the command's own list.
const builtin_scene *const builtin_scenes[] = {&boast_scene, &views_scene, &fitful_scene, NULL};

// Six frames of the main view and three of the second, in each mode.
enum { SAMPLES = (6 + 3) * MODE_COUNT, PICTURES_A_SAMPLE = 3 };

// ---- Planted faults -----------------------------------------------------------------------------

static struct {
    int spoilt_picture, spoilt_stats; // which to spoil, counting from 1
    bool late_validation_message;
    int pictures, stats;          // seen so far
    culet_renderer_desc renderer; // the latest
} planted;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker dictates these names.
__typeof__(culet_readback_take) __real_culet_readback_take, __wrap_culet_readback_take;
__typeof__(culet_view_stats) __real_culet_view_stats, __wrap_culet_view_stats;
__typeof__(culet_renderer_create) __real_culet_renderer_create, __wrap_culet_renderer_create;
__typeof__(culet_renderer_destroy) __real_culet_renderer_destroy, __wrap_culet_renderer_destroy;

culet_result __wrap_culet_readback_take(culet_renderer *renderer, culet_readback readback,
                                        culet_wait wait, void *pixels, size_t bytes)
{
    culet_result result = __real_culet_readback_take(renderer, readback, wait, pixels, bytes);
    if (++planted.pictures == planted.spoilt_picture)
        ((uint32_t *)pixels)[bytes / 4 - 1] ^= 1;
    return result;
}

culet_result __wrap_culet_view_stats(culet_renderer *renderer, culet_view view, uint64_t frame,
                                     culet_wait wait, culet_stats *stats)
{
    culet_result result = __real_culet_view_stats(renderer, view, frame, wait, stats);
    stats->counts.main += ++planted.stats == planted.spoilt_stats;
    return result;
}

culet_result __wrap_culet_renderer_create(const culet_renderer_desc *desc,
                                          culet_renderer **renderer)
{
    planted.renderer = *desc;
    return __real_culet_renderer_create(desc, renderer);
}

void __wrap_culet_renderer_destroy(culet_renderer *renderer)
{
    __real_culet_renderer_destroy(renderer);
    if (planted.late_validation_message)
        planted.renderer.logger.write(planted.renderer.logger.user, CULET_LOG_VALIDATION,
                                      "planted by the test");
}
// NOLINTEND(bugprone-reserved-identifier)

// ---- Tests --------------------------------------------------------------------------------------

static const char first_fresh[] = "culet-failure-1.capture",
                  second_fresh[] = "culet-failure-2.capture";

static exit_status run_with(culet_result (*command)(command_run *), const char *scene,
                            const char *option, const char *other)
{
    const char *const arguments[] = {scene, "--size=20x15", option, other};
    command_run run = {0};
    assert_int_equal(options_parse(2 + !!option + !!other, arguments, &run.options, &run.error),
                     CULET_OK);
    return run_finish(&run, command(&run));
}

static exit_status verify_with(const char *option)
{
    return run_with(verify_command, "builtin:views", option, NULL);
}

static int plan_no_faults(void **state)
{
    (void)state;
    planted = (__typeof__(planted)){0};
    remove(first_fresh);
    remove(second_fresh);
    return 0;
}

// Removes the file, too.
static void assert_capture(const char *path, culet_mode mode, uint32_t width, uint32_t viewport_x,
                           bool has_history)
{
    culet_capture *capture;
    culet_error error;
    assert_int_equal(read_capture(path, &capture, &error), CULET_OK);
    const culet_capture_info *info = culet_capture_get_info(capture);
    assert_int_equal(info->view.mode, mode);
    assert_int_equal(info->view.width, width);
    assert_int_equal(info->view.viewport.x, viewport_x);
    assert_int_equal(mode == CULET_MODE_OCCLUSION && !info->stats.history_reset, has_history);
    culet_capture_destroy(capture);
    remove(path);
}

static void every_view_that_is_drawn_is_compared(void **state)
{
    (void)state;
    assert_int_equal(verify_with("--validate"), STATUS_DONE);
    assert_true(planted.renderer.check_memory);
    assert_int_equal(platform_path_kind(first_fresh), PATH_MISSING);
    assert_int_equal(planted.pictures, PICTURES_A_SAMPLE * SAMPLES);
    assert_int_equal(planted.stats, SAMPLES);
}

static void one_bit_of_depth_is_a_difference(void **state)
{
    (void)state;
    planted.spoilt_picture = 1;
    assert_int_equal(verify_with("--capture=chosen.capture"), STATUS_DIFFERENT);
    assert_capture("chosen.capture", CULET_MODE_OCCLUSION, 20, 0, false); // not the last frame
    assert_int_equal(platform_path_kind(first_fresh), PATH_MISSING);
}

static void an_object_where_none_should_be_is_a_difference(void **state)
{
    (void)state;
    planted.spoilt_picture = PICTURES_A_SAMPLE * SAMPLES - 1;
    assert_int_equal(verify_with(NULL), STATUS_DIFFERENT);
}

static void one_bit_of_colour_is_a_difference(void **state)
{
    (void)state;
    planted.spoilt_picture = PICTURES_A_SAMPLE;
    assert_int_equal(verify_with("--frames=1"), STATUS_DIFFERENT);
}

static void one_bit_of_any_other_output_is_a_difference(void **state)
{
    static const char *const options[] = {"--linear=other.npy", "--flow=other.npy"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        plan_no_faults(state);
        planted.spoilt_picture = 1 + PICTURES_A_SAMPLE + 1; // after the one for the file
        assert_int_equal(run_with(verify_command, "builtin:views", options[i], "--frames=1"),
                         STATUS_DIFFERENT);
        remove("other.npy");
    }
}

static void a_wrong_count_is_a_difference(void **state)
{
    (void)state;
    planted.spoilt_stats = SAMPLES / 2; // frame 2, the second view, frustum
    FILE *taken = fopen(first_fresh, "w");
    assert_true(taken && fclose(taken) == 0);
    assert_int_equal(verify_with(NULL), STATUS_DIFFERENT);
    assert_false(file_is_capture(first_fresh));
    assert_capture(second_fresh, CULET_MODE_FRUSTUM, 20, 3, false);
}

static void all_goes_on_after_an_unmet_expectation(void **state)
{
    (void)state;
    assert_int_equal(run_with(verify_command, ALL_SCENES, NULL, NULL), STATUS_DIFFERENT);
    assert_int_equal(planted.pictures, PICTURES_A_SAMPLE * (2 * MODE_COUNT + SAMPLES));
    assert_capture(first_fresh, CULET_MODE_OCCLUSION, 20, 0, true);
    assert_int_equal(run_with(verify_command, ALL_SCENES, "--frames=1", NULL), STATUS_DONE);
}

static void render_leaves_out_frames_without_a_main_view(void **state)
{
    (void)state;
    const char *scene = "builtin:fitful";
    assert_int_equal(run_with(render_command, scene, NULL, NULL), STATUS_DONE);
    assert_int_equal(run_with(render_command, scene, "--stats=fitful.json", NULL), STATUS_DONE);
    assert_int_equal(remove("fitful.json"), 0);
    assert_int_equal(run_with(render_command, scene, "-o=fitful.png", NULL), STATUS_BAD_INPUT);
    assert_int_equal(run_with(render_command, scene, "--frames=7", "--capture=fitful-%d"),
                     STATUS_DONE);
    assert_capture("fitful-1", CULET_MODE_OCCLUSION, 1, 0, false);
    assert_capture("fitful-4", CULET_MODE_OCCLUSION, 4, 0, false);
    assert_capture("fitful-5", CULET_MODE_OCCLUSION, 5, 0, false);
    assert_int_equal(platform_path_kind("fitful-2"), PATH_MISSING);
    assert_int_equal(platform_path_kind("fitful-6"), PATH_MISSING);
}

static void validation_at_destruction_fails_the_run(void **state)
{
    (void)state;
    remove("unvalidated.png");
    planted.late_validation_message = true;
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
        cmocka_unit_test_setup(one_bit_of_colour_is_a_difference, plan_no_faults),
        cmocka_unit_test_setup(one_bit_of_any_other_output_is_a_difference, plan_no_faults),
        cmocka_unit_test_setup(a_wrong_count_is_a_difference, plan_no_faults),
        cmocka_unit_test_setup(all_goes_on_after_an_unmet_expectation, plan_no_faults),
        cmocka_unit_test_setup(render_leaves_out_frames_without_a_main_view, plan_no_faults),
        cmocka_unit_test_setup(validation_at_destruction_fails_the_run, plan_no_faults),
    };
    return cmocka_run_group_tests(tests, NULL, plan_no_faults);
}
