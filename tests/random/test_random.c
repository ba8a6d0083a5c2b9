// Plays random episodes through the public API, and checks every frame of every view.
//
// An episode follows from its seed and --max-size alone. A run counts up from its seed, so give
// runs that are to differ seeds a million apart.
#include "new_views.h"

#include "bundled_vulkan.h"
#include "raster_under_test.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_VIEWERS = 4,
    MAX_LAG = 4, // frames between drawing a picture and checking it
    BATCH_ODDS = 20,
    HIDING_ODDS = 25,
    GETTER_ODDS = 8,
    MAX_CHECKS = MAX_VIEWERS * (MAX_LAG + 1),
    SEEDS_PER_RENDERER = 256, // such a block of seeds has the same limits
    FRAMES_FOR_TOTALS = 700,  // a shorter run may miss things by chance
    FRAMES_FOR_RARE = 5000,   // the same, for what few episodes have
};

typedef struct run {
    uint64_t seed, frames, max_size;
    uint64_t renderers; // at least, that share the frames
    bool validate, has_hierarchies;

    culet_renderer *renderer;
    uint64_t first_seed, first_frame; // of this renderer
    extras extras;
    uint32_t validation_messages;
    totals sums;
} run;

typedef struct episode {
    run *run;
    dice dice, batch_dice;
    stage stage;
    world *world;
    uint32_t viewer_count, check_count;
    viewer viewers[MAX_VIEWERS];
    check checks[MAX_CHECKS]; // oldest first
} episode;

static void log_message(void *user, culet_log_level level, const char *message)
{
    if (level == CULET_LOG_VALIDATION) {
        ((run *)user)->validation_messages++;
        print_error("%s\n", message);
    }
}

static void open_renderer(run *r)
{
    uint64_t block = r->seed / SEEDS_PER_RENDERER;
    dice d = {~block};
    culet_error error;
    culet_renderer_desc desc = {.validate = r->validate, .logger = {log_message, r}};
    desc.error = &error;
    desc.frames_in_flight = 1 + below(&d, CULET_MAX_FRAMES_IN_FLIGHT);
    desc.limits.max_work_groups = one_in(&d, 2) ? (uint32_t)log_between(&d, 1, 40) : 0;
    desc.limits.max_cluster_work = one_in(&d, 3) ? (uint32_t)log_between(&d, 20, 5000) : 0;
    desc.limits.max_primitive_bits = one_in(&d, 2) ? 1 + below(&d, 8) : 0;
    desc.raster = raster_under_test();
    // Taken in turn, so that a short run has each.
    desc.check_memory = block % 3 == 1;
    desc.limits.no_multi_draw = block % 4 == 3;
    static const extras turns[] = {EXTRAS_NONE,    EXTRAS_PLANES, EXTRAS_PANORAMAS, EXTRAS_OPTIONS,
                                   EXTRAS_EFFECTS, EXTRAS_NONE,   EXTRAS_ALL};
    r->extras = turns[block % (sizeof turns / sizeof *turns)];
    r->first_seed = r->seed;
    r->first_frame = r->sums.frames;
    if (culet_renderer_create(&desc, &r->renderer) != CULET_OK)
        fail_msg("%s", error.message);
}

static void finish_checks_before(episode *e, uint32_t frame)
{
    uint32_t done = 0;
    for (; done < e->check_count && e->checks[done].episode_frame < frame; done++)
        check_finish(&e->checks[done], &e->run->sums);
    e->check_count -= done;
    memmove(e->checks, e->checks + done, e->check_count * sizeof *e->checks);
}

static viewer new_viewer(episode *e)
{
    return viewer_create(e->run->renderer, &e->dice, &e->stage, e->world,
                         (uint32_t)e->run->max_size);
}

static void play_frame(episode *e, uint32_t frame)
{
    world_edit(e->world);
    if (one_in(&e->dice, GETTER_ODDS))
        world_check(e->world);
    if (one_in(&e->dice, 30)) {
        finish_checks_before(e, frame);
        viewer *replaced = &e->viewers[below(&e->dice, e->viewer_count)];
        viewer_destroy(replaced);
        *replaced = new_viewer(e);
    }

    viewer *drawn[MAX_VIEWERS];
    culet_view views[MAX_VIEWERS * PAIR] = {0};
    uint32_t drawn_count = 0;
    uint32_t view_count = 0;
    for (uint32_t i = 0; i < e->viewer_count; i++) {
        viewer *v = &e->viewers[i];
        viewer_edit(v);
        if (i > 0 && frame % v->period != 0)
            continue;
        drawn[drawn_count++] = v;
        for (int which = 0; which < PAIR; which++) { // shuffled
            uint32_t place = below(&e->dice, view_count + 1);
            views[view_count++] = views[place];
            views[place] = v->views[which];
        }
    }
    e->run->sums.frames++;
    assert_done(e->run->renderer, culet_render(e->run->renderer, views, view_count));
    for (uint32_t i = 0; i < drawn_count; i++) {
        oracle_frame earlier = viewer_note_frame(drawn[i]);
        if (drawn[i]->desc.width > 0 && drawn[i]->desc.height > 0)
            e->checks[e->check_count++] = check_request(drawn[i], earlier, frame);
        else
            free(earlier.scene.instances);
    }
    if (one_in(&e->batch_dice, BATCH_ODDS))
        check_batch(&e->viewers[0], &e->batch_dice, &e->run->sums);
    if (!e->stage.is_plain && one_in(&e->batch_dice, HIDING_ODDS))
        check_hidden_walls(&e->viewers[0], &e->batch_dice, &e->run->sums);
}

static void play_episode(run *r)
{
    episode e = {.run = r, .dice = {r->seed}, .batch_dice = {~r->seed}};
    e.stage = stage_make(&e.dice, r->extras);
    e.stage.has_hierarchies = r->has_hierarchies;
    e.world = world_create(r->renderer, &e.dice, &e.stage);
    e.viewer_count = one_in(&e.dice, 2) ? 1 : 1 + below(&e.dice, MAX_VIEWERS);
    for (uint32_t i = 0; i < e.viewer_count; i++)
        e.viewers[i] = new_viewer(&e);

    uint32_t lag = below(&e.dice, MAX_LAG + 1);
    uint32_t frames = 4 + below(&e.dice, 28);
    for (uint32_t frame = 0; frame < frames; frame++) {
        play_frame(&e, frame);
        if (frame >= lag)
            finish_checks_before(&e, frame + 1 - lag);
    }
    finish_checks_before(&e, frames);

    for (uint32_t i = 0; i < e.viewer_count; i++)
        viewer_destroy(&e.viewers[i]);
    world_destroy(e.world);
    assert_int_equal(r->validation_messages, 0);
}

static void print_totals(const totals *sums)
{
    const oracle_verdict *judged = &sums->judged;
    print_message("%" PRIu64 " frames, %" PRIu64 " views compared, %" PRIu64 " pixels, %" PRIu64
                  " instances occluded, %" PRIu64 " post-visible, %" PRIu64
                  " oracle pixels (%" PRIu64 " covered, %" PRIu64 " ambiguous, %" PRIu64
                  " of them ties)\n",
                  sums->frames, sums->views, sums->pixels, sums->occluded, sums->post_visible,
                  judged->pixels, judged->covered, judged->ambiguous, judged->tied);
    print_message("Of those, %" PRIu64 " cut away, %" PRIu64 " of caps (%" PRIu64
                  " of several meshes), %" PRIu64 " of glass, %" PRIu64 " normals, %" PRIu64
                  " base colours, %" PRIu64 " moving (%" PRIu64 " by a pose)\n",
                  judged->cut, judged->caps, judged->compound_caps, judged->glass, judged->normals,
                  judged->base_colors, judged->moving, judged->bending);
    print_message("%" PRIu64 " views judged by matrices, intrinsics or stereo, %" PRIu64
                  " pixels of panoramas, %" PRIu64 " picks that hit, %" PRIu64 " hidden walls\n",
                  sums->rigged_views, sums->panorama_pixels, sums->hits, sums->hidden_walls);
    print_message("%" PRIu64 " pictures of batches; %" PRIu64
                  " views at full detail, digest %016" PRIx64 "\n",
                  sums->batch_pictures, sums->full_detail_views, sums->digest);
}

static void check_totals(const totals *sums)
{
    const oracle_verdict *judged = &sums->judged;
    print_totals(sums);
    if (sums->frames < FRAMES_FOR_TOTALS)
        return;
    assert_true(sums->batch_pictures > 0);
    assert_true(sums->occluded > sums->frames);
    assert_true(sums->post_visible > sums->frames);
    assert_true(judged->covered > judged->pixels / 5);
    // The scenes are full of ties on purpose.
    assert_true(judged->tied < judged->pixels / 10);
    assert_true(judged->ambiguous - judged->tied < judged->pixels / 50);
    assert_true(sums->rigged_views > 0 && sums->hits > 0 && sums->hidden_walls > 0);
    assert_true(judged->cut > sums->frames && judged->caps > sums->frames);
    assert_true(judged->normals > sums->frames && judged->base_colors > sums->frames);
    assert_true(judged->moving > sums->frames);
    if (sums->frames >= FRAMES_FOR_RARE)
        assert_true(judged->compound_caps > 0 && judged->glass > 0 && judged->bending > 0 &&
                    sums->panorama_pixels > 0);
}

static void random_episodes_are_exact(void **state)
{
    run *r = *state;
    while (r->sums.frames < r->frames) {
        open_renderer(r);
        uint64_t end = (r->seed / SEEDS_PER_RENDERER + 1) * SEEDS_PER_RENDERER;
        for (; r->seed != end && r->sums.frames < r->frames &&
               (r->sums.frames - r->first_frame) * r->renderers < r->frames;
             r->seed++)
            play_episode(r);
        r->seed = end;
        culet_renderer_destroy(r->renderer);
        r->renderer = NULL;
        assert_int_equal(r->validation_messages, 0);
        print_message("%" PRIu64 " frames have passed\n", r->sums.frames);
    }
    check_totals(&r->sums);
}

// Only a failed episode leaves a renderer behind.
static int explain_failure(void **state)
{
    const run *r = *state;
    if (!r->renderer)
        return 0;
    print_error("To repeat the episode: --seed %" PRIu64 " --frames 1 --max-size %" PRIu64 "\n"
                "With all that its renderer drew before: --seed %" PRIu64 " --frames %" PRIu64
                " --renderers 1\n",
                r->seed, r->max_size, r->first_seed, r->sums.frames - r->first_frame);
    culet_renderer_destroy(r->renderer);
    return 0;
}

static bool read_number(const char *text, uint64_t *number)
{
    if (!text || text[0] < '0' || text[0] > '9')
        return false;
    char *end;
    *number = strtoull(text, &end, 10);
    return *end == '\0';
}

static bool read_options(char **args, run *r)
{
    for (; *args; args++) {
        uint64_t *number = strcmp(*args, "--seed") == 0        ? &r->seed
                           : strcmp(*args, "--frames") == 0    ? &r->frames
                           : strcmp(*args, "--max-size") == 0  ? &r->max_size
                           : strcmp(*args, "--renderers") == 0 ? &r->renderers
                                                               : NULL;
        if (strcmp(*args, "--no-validate") == 0)
            r->validate = false;
        else if (strcmp(*args, "--hierarchies") == 0)
            r->has_hierarchies = true;
        else if (!number || !read_number(*++args, number))
            return false;
    }
    return r->frames > 0 && r->max_size > 0 && r->max_size <= CULET_MAX_VIEW_SIZE;
}

int main(int argc, char **argv)
{
    run r = {.seed = 1, .frames = 700, .max_size = 96, .renderers = 5, .validate = true};
    if (argc > 1 && !read_options(argv + 1, &r)) {
        fputs("usage: test_random [--seed N] [--frames N] [--renderers N] [--no-validate] "
              "[--max-size N] [--hierarchies]\n",
              stderr);
        return 2;
    }
    use_bundled_vulkan();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate_setup_teardown(random_episodes_are_exact, NULL, explain_failure,
                                                 &r),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
