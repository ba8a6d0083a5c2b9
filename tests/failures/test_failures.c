// Fails each allocation and each Vulkan call in turn, and loses the device.
#include "saboteur.h"
#include "script.h"

#include "bundled_vulkan.h"

#include <stdlib.h>
#include <string.h>

typedef struct sight {
    uint32_t pictures[CULET_IDS + 1][SCRIPT_PIXELS]; // by output
    uint32_t answer[SCRIPT_PIXELS];
    uint32_t instances;
} sight;

typedef struct run {
    props props;
    bool is_sabotaged;
    const char *step;
    uint32_t failures;
} run;

static fixture *open_watched(void)
{
    return fixture_open_vulkan((culet_renderer_desc){.allocator = saboteur_allocator()},
                               saboteur_vulkan_with_window());
}

static void assert_nothing_held(void)
{
    assert_int_equal(saboteur_holdings().host_blocks, 0);
    assert_int_equal(saboteur_holdings().objects, 0);
}

static void assert_reported(const char *doing, sabotage done, culet_result result,
                            const culet_error *error)
{
    if (result != done.expected || error->code != result || !strstr(error->message, "memory"))
        fail_msg("%s, with %s failing: \"%s\", and the message \"%s\"", doing, done.call,
                 culet_result_name(result), error->message);
}

static void a_failed_creation_leaves_nothing(void **state)
{
    (void)state;
    use_bundled_vulkan();
    // Keeps the driver loaded, which makes the others much quicker.
    culet_renderer *keeper;
    assert_int_equal(culet_renderer_create(NULL, &keeper), CULET_OK);
    saboteur_forget();
    for (uint32_t failures = 0;; failures++) {
        culet_error error;
        const culet_renderer_desc desc = {.allocator = saboteur_allocator(), .error = &error};
        culet_renderer *r;
        saboteur_arm();
        culet_result result = culet_vulkan_renderer_create(&desc, saboteur_vulkan(), &r);
        sabotage done = saboteur_disarm();
        if (!done.call) {
            assert_int_equal(result, CULET_OK);
            assert_true(failures > 0);
            print_message("%u calls failed\n", failures);
            culet_renderer_destroy(r);
            break;
        }
        assert_reported("creating", done, result, &error);
        assert_null(r);
        assert_nothing_held();
    }
    culet_renderer_destroy(keeper);
    assert_nothing_held();
}

// Whether the call went through. If it did not, it must have said why.
static bool attempt(run *t, culet_result (*call)(props *), bool may_draw)
{
    culet_renderer *r = t->props.r;
    uint64_t frame = culet_frame_id(r);
    (void)culet_view_cut(r, (culet_view){0}); // so that an earlier message cannot pass for its own
    if (t->is_sabotaged)
        saboteur_arm();
    culet_result result = call(&t->props);
    sabotage done = t->is_sabotaged ? saboteur_disarm() : (sabotage){0};
    if (!done.call) {
        if (result != CULET_OK)
            fail_msg("%s: %s", t->step, culet_last_error(r)->message);
        return true;
    }
    assert_reported(t->step, done, result, culet_last_error(r));
    assert_true(may_draw || culet_frame_id(r) == frame);
    t->failures++;
    return false;
}

static culet_result render(props *p)
{
    return culet_render(p->r, &p->view, 1);
}

static sight read_view(const props *p)
{
    const fixture f = {.renderer = p->r};
    sight seen = {0};
    for (int output = 0; output <= CULET_IDS; output++)
        assert_ok(&f, culet_view_read(p->r, p->view, (culet_output)output, seen.pictures[output],
                                      sizeof seen.pictures[output]));
    culet_stats stats;
    assert_ok(&f, culet_view_stats(p->r, p->view, 0, CULET_WAIT, &stats));
    const culet_counts *c = &stats.counts;
    assert_int_equal(c->candidates, c->outside_frustum + c->sub_pixel + c->main + c->deferred);
    seen.instances = c->candidates;
    memcpy(seen.answer, p->answer, sizeof seen.answer);
    return seen;
}

static void assert_sight(const run *t, const sight *expected, const char *when)
{
    const sight seen = read_view(&t->props);
    if (memcmp(&seen, expected, sizeof seen) != 0)
        fail_msg("the view is wrong %s %s", when, t->step);
}

// Draws a frame after each step, and after each failure of one. A sound run fills `sights`, and a
// sabotaged one must see the same.
static uint32_t play(sight *sights, bool is_sabotaged)
{
    fixture *f = open_watched();
    run t = {.props.r = f->renderer, .is_sabotaged = is_sabotaged};
    saboteur_forget();
    for (size_t i = 0; i < script_length; i++) {
        t.step = script[i].name;
        while (!attempt(&t, script[i].run, script[i].may_draw)) {
            if (i == 0)
                continue;
            assert_ok(f, render(&t.props));
            assert_sight(&t, &sights[i - 1], "after a failure of");
        }
        saboteur_forget();
        while (!attempt(&t, render, false))
            continue;
        if (is_sabotaged)
            assert_sight(&t, &sights[i], "after");
        else
            sights[i] = read_view(&t.props);
    }
    culet_capture_destroy(t.props.capture);
    fixture_close(f);
    assert_nothing_held();
    return t.failures;
}

static int play_soundly(void **state)
{
    sight *sights = calloc(script_length, sizeof *sights);
    assert_non_null(sights);
    play(sights, false);
    *state = sights;
    return 0;
}

static int free_sights(void **state)
{
    free(*state);
    return 0;
}

static void a_failed_call_changes_nothing(void **state)
{
    uint32_t failures = play(*state, true);
    print_message("%u calls failed\n", failures);
    assert_true(failures > script_length);
}

static void fail_frame(props *p)
{
    saboteur_plant("vkQueueSubmit2", VK_ERROR_OUT_OF_DEVICE_MEMORY);
    assert_int_equal(render(p), CULET_ERROR_DEVICE_MEMORY);
}

// Frames fail at the last moment and are not tried again, so that edits pile up behind them.
static void edits_outlast_failed_frames(void **state)
{
    const sight *sights = *state;
    for (size_t stride = 2; stride <= 3; stride++) {
        fixture *f = open_watched();
        run t = {.props.r = f->renderer};
        for (size_t i = 0; i < script_length; i++) {
            t.step = script[i].name;
            assert_ok(f, script[i].run(&t.props));
            fail_frame(&t.props);
            if (i % stride != 0 && i + 1 < script_length && !script[i + 1].needs_frame)
                continue;
            assert_ok(f, render(&t.props));
            assert_sight(&t, &sights[i], "after failed frames and");
        }
        culet_capture_destroy(t.props.capture);
        fixture_close(f);
        assert_nothing_held();
    }
}

static void a_failed_frame_keeps_the_picture_of_a_resized_view(void **state)
{
    (void)state;
    fixture *f = open_watched();
    run t = {.props.r = f->renderer, .step = "resizing"};
    add_scaled(f, (culet_instance_desc){.mesh = f->cube, .position = {0, 0, -5}}, 1, 1, 1);
    assert_ok(f, script[0].run(&t.props));
    assert_ok(f, render(&t.props));
    const sight before = read_view(&t.props);
    assert_ok(f, culet_view_update(f->renderer, t.props.view,
                                   &(culet_view_desc){.width = 4, .height = 4}));
    fail_frame(&t.props);
    assert_sight(&t, &before, "after a failed frame and");
    fixture_close(f);
    assert_nothing_held();
}

// The scene grows between the frames, and so must the view's record of it.
static void play_motion(float motion[SCRIPT_PIXELS][2], bool is_sabotaged)
{
    static culet_instance_desc more[SCRIPT_CROWD];
    fixture *f = open_watched();
    run t = {.props.r = f->renderer, .is_sabotaged = is_sabotaged, .step = "moving"};
    culet_instance cube =
        add_scaled(f, (culet_instance_desc){.mesh = f->cube, .position[2] = -5}, 1, 1, 1);
    t.props.view = culet_view_create(f->renderer, &(culet_view_desc){.width = SCRIPT_SIDE,
                                                                     .height = SCRIPT_SIDE,
                                                                     .look.no_shadows = true,
                                                                     .outputs = 1 << CULET_MOTION});
    assert_ok(f, render(&t.props));
    const culet_transform aside = {{1, 0, -5}, {1, 0, 0, 0, 1, 0, 0, 0, 1}};
    assert_ok(f, culet_instance_move(f->renderer, cube, &aside));
    for (int i = 0; i < SCRIPT_CROWD; i++)
        more[i] = (culet_instance_desc){.mesh = f->cube, .position[2] = 5};
    assert_ok(f, culet_instances_create(f->renderer, more, SCRIPT_CROWD, NULL));
    saboteur_forget();
    while (!attempt(&t, render, false))
        continue;
    assert_ok(f, culet_view_read(f->renderer, t.props.view, CULET_MOTION, motion,
                                 SCRIPT_PIXELS * sizeof *motion));
    fixture_close(f);
    assert_nothing_held();
}

static void motion_outlasts_failed_frames(void **state)
{
    (void)state;
    float sound[SCRIPT_PIXELS][2], sabotaged[SCRIPT_PIXELS][2];
    play_motion(sound, false);
    play_motion(sabotaged, true);
    assert_true(sound[SCRIPT_PIXELS / 2 + SCRIPT_SIDE * 3 / 4][0] < -1);
    assert_memory_equal(sabotaged, sound, sizeof sound);
}

static culet_view drawn_view(fixture *f)
{
    const culet_view_desc desc = {.width = 4, .height = 4, .look.no_shadows = true};
    culet_view view = culet_view_create(f->renderer, &desc);
    assert_ok(f, culet_render(f->renderer, &view, 1));
    return view;
}

// Else a program that is short of memory could never get any back.
static void memory_comes_back_while_submissions_fail(void **state)
{
    (void)state;
    fixture *f = open_watched();
    culet_view view = drawn_view(f);
    culet_stats stats;
    assert_ok(f, culet_view_stats(f->renderer, view, 0, CULET_WAIT, &stats));
    holdings first = {0};
    for (int i = 0; i < 8; i++) {
        saboteur_plant("vkQueueSubmit2", VK_ERROR_OUT_OF_DEVICE_MEMORY);
        assert_true(CULET_IS_NULL(culet_view_request(f->renderer, view, CULET_IDS)));
        if (i == 0)
            first = saboteur_holdings();
        assert_int_equal(saboteur_holdings().objects, first.objects);
    }
    fixture_close(f);
    assert_nothing_held();
}

static void assert_lost(const fixture *f, culet_result result)
{
    assert_int_equal(result, CULET_ERROR_DEVICE_LOST);
    assert_non_null(strstr(culet_last_error(f->renderer)->message, "lost"));
}

static void lose_device_in(const char *call)
{
    fixture *f = open_watched();
    culet_renderer *r = f->renderer;
    culet_view view = drawn_view(f);
    culet_readback ticket = culet_view_request(r, view, CULET_IDS);
    culet_readback picking = culet_view_request_pick(r, view, (culet_area){0});
    culet_readback counting = culet_view_request_coverage(r, view, NULL);
    culet_instance instance = add_scaled(f, (culet_instance_desc){.mesh = f->cube}, 1, 1, 1);
    uint32_t ids[16];
    culet_hit hit;
    culet_coverage_list list;
    culet_stats stats;

    saboteur_plant(call, VK_ERROR_DEVICE_LOST);
    culet_result result = culet_render(r, &view, 1);
    assert_lost(f, result ? result : culet_view_stats(r, view, 0, CULET_WAIT, &stats));

    assert_lost(f, culet_render(r, &view, 1));
    assert_lost(f, culet_view_read(r, view, CULET_IDS, ids, sizeof ids));
    assert_lost(f, culet_readback_take(r, ticket, CULET_POLL, ids, sizeof ids));
    assert_lost(f, culet_view_pick(r, view, (culet_area){0}, &hit));
    assert_lost(f, culet_view_coverage(r, view, NULL, &list));
    assert_lost(f, culet_readback_take_pick(r, picking, CULET_POLL, &hit));
    assert_lost(f, culet_readback_take_coverage(r, counting, CULET_WAIT, &list));
    assert_ok(f, culet_readback_take(r, ticket, CULET_POLL, NULL, 0));
    assert_ok(f, culet_instance_destroy(r, instance));
    assert_ok(f, culet_mesh_destroy(r, f->cube));
    assert_ok(f, culet_view_destroy(r, view));
    fixture_close(f);
    assert_nothing_held();
}

static void a_lost_device_stays_lost(void **state)
{
    (void)state;
    lose_device_in("vkQueueSubmit2");
    lose_device_in("vkWaitSemaphores");
    lose_device_in("vkGetSemaphoreCounterValue");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_creation_leaves_nothing),
        cmocka_unit_test(memory_comes_back_while_submissions_fail),
        cmocka_unit_test(a_lost_device_stays_lost),
        cmocka_unit_test(a_failed_call_changes_nothing),
        cmocka_unit_test(edits_outlast_failed_frames),
        cmocka_unit_test(a_failed_frame_keeps_the_picture_of_a_resized_view),
        cmocka_unit_test(motion_outlasts_failed_frames),
    };
    return cmocka_run_group_tests(tests, play_soundly, free_sights);
}
