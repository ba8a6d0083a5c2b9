#include "viewer/refinement.h"

#include <cmocka.h>
#include <math.h>

enum { MOVED_MS = 5000, RESTED_MS = 6000 };

// A frame costs a fixed time, and a time that grows as the error shrinks to where detail is full.
typedef struct frame_cost {
    double fixed_ms, coarse_ms, finest_pixels;
} frame_cost;

static double longest_frame_ms;

static frame_detail settle(refinement *progress, frame_cost cost, bool is_playing)
{
    for (int frame = 0; frame <= REFINEMENT_STEPS; frame++) {
        frame_detail detail = refinement_choose(progress, RESTED_MS, is_playing);
        if (!detail.needs_timing)
            return detail;
        double ms = cost.fixed_ms + cost.coarse_ms / fmax(detail.lod_pixels, cost.finest_pixels);
        longest_frame_ms = fmax(longest_frame_ms, ms);
        refinement_add_time(progress, ms);
    }
    fail_msg("it never settles");
    return (frame_detail){0};
}

static frame_detail rest(frame_cost cost, bool is_playing)
{
    refinement progress;
    refinement_restart(&progress, MOVED_MS);
    frame_detail moving = refinement_choose(&progress, MOVED_MS + 100, is_playing);
    assert_true(moving.lod_pixels == 1 && !moving.needs_timing && !moving.is_slow);
    longest_frame_ms = 0;
    return settle(&progress, cost, is_playing);
}

static void detail_is_full_where_it_costs_little(void **state)
{
    (void)state;
    const frame_cost on_a_gpu = {1, 0.2, 0.01}, in_software = {900, 30, 0.1};
    for (int is_playing = 0; is_playing < 2; is_playing++) {
        frame_detail fast = rest(on_a_gpu, is_playing), slow = rest(in_software, is_playing);
        assert_true(fast.lod_pixels == 0 && !fast.is_slow);
        assert_true(slow.lod_pixels == 0 && !slow.is_slow);
    }
}

static void an_animation_stays_fluent_until_it_is_paused(void **state)
{
    (void)state;
    const frame_cost cost = {1, 8, 0.02};
    refinement progress;
    refinement_restart(&progress, MOVED_MS);
    frame_detail playing = settle(&progress, cost, true);
    assert_true(playing.lod_pixels == 0.25f && !playing.is_slow);
    frame_detail paused = settle(&progress, cost, false);
    assert_true(paused.lod_pixels == 0 && paused.is_slow);
    assert_true(playing.samples == 0 && paused.samples == 1); // more would take too long
    assert_true(rest((frame_cost){1, 0.2, 0.01}, false).samples >= 8);
    assert_true(settle(&progress, cost, true).lod_pixels == 0.25f);
}

static void a_frame_of_minutes_is_never_tried(void **state)
{
    (void)state;
    frame_detail detail = rest((frame_cost){1, 100, 1e-4}, false);
    assert_true(detail.lod_pixels > 0 && detail.lod_pixels < 1 && detail.is_slow);
    assert_true(longest_frame_ms < 2000);
}

// Pages arrive for some frames of each step, and from `fitting_pixels` down they never all do.
static frame_detail stream(float fitting_pixels)
{
    refinement progress;
    refinement_restart(&progress, MOVED_MS);
    uint32_t frame = 0;
    for (uint64_t now_ms = RESTED_MS; now_ms < RESTED_MS + 10000; now_ms += 16) {
        frame_detail detail = refinement_choose(&progress, now_ms, false);
        if (!detail.needs_timing)
            return detail;
        culet_page_counts pages = {.missing = ++frame < 90 || detail.lod_pixels < fitting_pixels,
                                   .arrived = frame < 90 && frame % 20 == 0};
        if (!refinement_awaits_pages(&progress, pages, now_ms)) {
            assert_true(frame >= 90);
            refinement_add_time(&progress, 1);
            frame = 0;
        }
    }
    fail_msg("it never settles");
    return (frame_detail){0};
}

static void each_step_waits_for_its_pages_and_the_first_that_cannot_fit_is_the_last(void **state)
{
    (void)state;
    assert_string_equal(stream(0).status, "full");
    const float fitting[] = {2, 0.2f, 0.001f}, reached[] = {1, 1.f / 16, 0};
    for (int i = 0; i < 3; i++) {
        frame_detail detail = stream(fitting[i]);
        assert_true(detail.lod_pixels == reached[i] && detail.samples > 0);
        assert_string_equal(detail.status, "needs more --memory");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(detail_is_full_where_it_costs_little),
        cmocka_unit_test(an_animation_stays_fluent_until_it_is_paused),
        cmocka_unit_test(a_frame_of_minutes_is_never_tried),
        cmocka_unit_test(each_step_waits_for_its_pages_and_the_first_that_cannot_fit_is_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
