// The pixels of objects alone in random scenes and views, against pictures with all others hidden.
//
// An argument is a number of episodes, for a longer run.
#include "fixture.h"
#include "viewers.h"

#include <culet/culet_pick.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIZE = 48, FRAMES = 3, DRAWN_ALONE = 5 };

typedef struct tally {
    uint32_t whole, partly_hidden, in_panoramas;
} tally;

static uint32_t episodes = 6;

static void hide_others(const viewer *v, const oracle_scene *scene, uint32_t id, bool hidden)
{
    for (const oracle_instance *own = scene->instances; own < scene->instances + scene->count;
         own++)
        if (own->id != id && !(own->traits.flags & CULET_HIDDEN))
            assert_done(v->renderer, culet_instances_hide(v->renderer, &own->handle, 1, hidden));
}

// In the twin, which has the same levels of detail and culls nothing.
static uint32_t draw_alone(const viewer *v, const oracle_scene *scene, uint32_t id)
{
    static uint32_t ids[MAX_SIZE * MAX_SIZE];
    hide_others(v, scene, id, true);
    assert_done(v->renderer, culet_render(v->renderer, &v->views[TWIN], 1));
    hide_others(v, scene, id, false);
    assert_done(v->renderer,
                culet_view_read(v->renderer, v->views[TWIN], CULET_IDS, ids, sizeof ids));
    uint32_t count = 0;
    for (uint32_t i = 0; i < v->desc.width * v->desc.height; i++)
        count += ids[i] == id;
    return count;
}

static void check_frame(const viewer *v, uint64_t seed, tally *sums)
{
    static uint32_t of_twin[MAX_SIZE * MAX_SIZE];
    culet_renderer *r = v->renderer;
    culet_coverage_list list;
    const uint32_t *alone;
    assert_done(r, culet_render(r, v->views, PAIR));
    assert_done(r, culet_view_coverage_alone(r, v->views[TWIN], &list, &alone));
    for (size_t i = 0; i < list.count; i++)
        of_twin[i] = alone[i];
    assert_done(r, culet_view_coverage_alone(r, v->views[TESTED], &list, &alone));
    for (size_t i = 0; i < list.count; i++) {
        assert_int_equal(alone[i], of_twin[i]);
        if (alone[i] < list.objects[i].pixels)
            fail_msg("seed %" PRIu64 ": id %u has %u pixels, and %u alone", seed,
                     list.objects[i].id, list.objects[i].pixels, alone[i]);
    }

    oracle_scene scene = world_snapshot(v->world);
    for (size_t k = 0; k < DRAWN_ALONE && k < list.count; k++) {
        size_t i = list.count <= DRAWN_ALONE ? k : below(v->dice, (uint32_t)list.count);
        uint32_t drawn = draw_alone(v, &scene, list.objects[i].id);
        if (alone[i] != drawn)
            fail_msg("seed %" PRIu64 ": id %u has %u pixels alone, not %u", seed,
                     list.objects[i].id, drawn, alone[i]);
        ++*(drawn == list.objects[i].pixels ? &sums->whole : &sums->partly_hidden);
        sums->in_panoramas += v->desc.camera.panorama;
    }
    free(scene.instances);
}

static void play(culet_renderer_desc desc, extras allowed)
{
    fixture *f = fixture_open_empty(desc);
    tally sums = {0};
    bool lacks_panorama = allowed == EXTRAS_PANORAMAS;
    for (uint32_t i = 0; i < (lacks_panorama ? 4 : 1) * episodes; i++) {
        const uint64_t seed = (uint64_t)allowed << 32 | i;
        dice d = {seed};
        const stage s = stage_make(&d, allowed);
        world *w = world_create(f->renderer, &d, &s);
        viewer v = viewer_create(f->renderer, &d, &s, w, MAX_SIZE);
        for (int frame = 0; frame < FRAMES; frame++) {
            world_edit(w);
            viewer_edit(&v);
            check_frame(&v, seed, &sums);
        }
        viewer_destroy(&v);
        world_destroy(w);
        lacks_panorama &= sums.in_panoramas == 0;
    }
    print_message("%u objects whole, %u partly hidden, %u in panoramas\n", sums.whole,
                  sums.partly_hidden, sums.in_panoramas);
    assert_true(sums.whole > 0 && sums.partly_hidden > episodes);
    assert_false(lacks_panorama);
    fixture_close(f);
}

static void with_draw_options(void **state)
{
    (void)state;
    play((culet_renderer_desc){.check_memory = true,
                               .limits = {.max_work_groups = 3,
                                          .max_cluster_work = 200,
                                          .no_multi_draw = true,
                                          .max_primitive_bits = 3}},
         EXTRAS_OPTIONS);
}

static void with_planes_and_panoramas(void **state)
{
    (void)state;
    play((culet_renderer_desc){0}, EXTRAS_PANORAMAS);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        episodes = (uint32_t)strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_draw_options),
        cmocka_unit_test(with_planes_and_panoramas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
