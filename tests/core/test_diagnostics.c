// Explanations, counts by bin and debug pictures, on a scene whose every fate is known.
#include "fixture.h"

#include <culet/culet_diagnostics.h>

#include <math.h>

enum { WALL, BEHIND, ASIDE, SPECK, DOOR, REVEALED, GLASS, CAST };

typedef struct stage {
    fixture *f;
    culet_instance cast[CAST];
    culet_view view;
} stage;

// Eight pixels a unit, looking down -Z from z = 10. An instance's id is its role plus 1.
static stage set_stage(fixture *f, culet_mode mode)
{
    const struct {
        double x, y, z;
        float size;
    } places[CAST] = {
        [WALL] = {-2, 0, 0, 1.5F},   [BEHIND] = {-2, 0, -5, 0.5F}, [ASIDE] = {50, 0, 0, 1},
        [SPECK] = {0, 3, 0, 0.01F},  [DOOR] = {2, 0, 0, 1.5F},     [REVEALED] = {2, 0, -5, 0.5F},
        [GLASS] = {-2, 0, -3, 0.5F},
    };
    stage s = {.f = f};
    for (uint32_t i = 0; i < CAST; i++) {
        culet_instance_desc desc = {
            .mesh = i == WALL || i == DOOR ? f->square : f->cube,
            .material = add_material(f, 1, 1, 1, i == GLASS ? 0.5F : 1),
            .position = {places[i].x, places[i].y, places[i].z},
            .id = i + 1,
        };
        s.cast[i] = add_scaled(f, desc, places[i].size, places[i].size, places[i].size);
    }
    const culet_view_desc desc = {
        .width = 80,
        .height = 70,
        .viewport = {10, 4, 64, 64},
        .camera = {.position = {0, 0, 10}, .ortho_height = 8, .far_plane = 100},
        .mode = mode,
    };
    s.view = culet_view_create(f->renderer, &desc);
    const culet_diagnostics asked = {
        .paint = CULET_PAINT_FATE, .count_bins = true, .watched = s.cast, .watched_count = CAST};
    assert_ok(f, culet_view_diagnose(f->renderer, s.view, &asked));
    assert_ok(f, culet_render(f->renderer, &s.view, 1));
    const culet_transform open = {{2, 3.5, 0}, {1, 0, 0, 0, 1, 0, 0, 0, 1}};
    assert_ok(f, culet_instance_move(f->renderer, s.cast[DOOR], &open));
    assert_ok(f, culet_render(f->renderer, &s.view, 1));
    return s;
}

static culet_explanation explain(const stage *s, uint64_t frame, int role)
{
    culet_explanation e;
    assert_ok(s->f,
              culet_view_explain(s->f->renderer, s->view, frame, s->cast[role], CULET_WAIT, &e));
    assert_int_equal(e.id, role + 1);
    return e;
}

static void each_fate_is_told(void **state)
{
    stage s = set_stage(*state, CULET_MODE_OCCLUSION);
    assert_int_equal(explain(&s, 1, BEHIND).fate, CULET_FATE_HISTORY_INVALID);
    assert_int_equal(explain(&s, 2, WALL).fate, CULET_FATE_MAIN_VISIBLE);
    assert_int_equal(explain(&s, 2, DOOR).fate, CULET_FATE_MAIN_VISIBLE);
    assert_int_equal(explain(&s, 2, BEHIND).fate, CULET_FATE_OCCLUDED);
    assert_int_equal(explain(&s, 2, GLASS).fate, CULET_FATE_OCCLUDED);
    assert_int_equal(explain(&s, 2, ASIDE).fate, CULET_FATE_OUTSIDE_FRUSTUM);
    assert_int_equal(explain(&s, 2, SPECK).fate, CULET_FATE_SUB_PIXEL);
    assert_int_equal(explain(&s, 2, REVEALED).fate, CULET_FATE_POST_VISIBLE);
    assert_true(explain(&s, 2, GLASS).is_blended);
}

static void a_hidden_instance_has_a_rectangle_depths_and_a_hider(void **state)
{
    stage s = set_stage(*state, CULET_MODE_OCCLUSION);
    culet_explanation e = explain(&s, 0, BEHIND);
    assert_memory_equal(&e.rectangle, (&(culet_rect){10 + 12, 4 + 28, 8, 8}), sizeof e.rectangle);
    assert_true(e.previous.made && e.previous.hidden && e.current.made && e.current.hidden);
    assert_true(fabs(e.current.nearest - 14.5) < 0.01 && fabs(e.current.furthest - 10) < 0.01);
    assert_int_equal(e.pixels, 0);
    assert_int_equal(e.hider_count, 1);
    assert_int_equal(e.hiders[0].id, WALL + 1);
    assert_int_equal(e.hiders[0].pixels, 64);

    e = explain(&s, 0, REVEALED);
    assert_true(e.previous.hidden && !e.current.hidden);
    assert_int_equal(e.pixels, 64);
    assert_int_equal(e.hider_count, 0);
}

static void the_other_modes_explain_themselves_too(void **state)
{
    stage s = set_stage(*state, CULET_MODE_DIRECT);
    assert_int_equal(explain(&s, 0, ASIDE).fate, CULET_FATE_OUTSIDE_FRUSTUM);
    culet_explanation e = explain(&s, 0, BEHIND);
    assert_int_equal(e.fate, CULET_FATE_MAIN_VISIBLE);
    assert_false(e.current.made);
    assert_int_equal(e.hiders[0].id, WALL + 1);
}

static void bins_add_up_to_the_frame(void **state)
{
    (void)state;
    for (culet_mode mode = 0; mode <= CULET_MODE_NONE; mode++) {
        fixture *f = fixture_open((culet_renderer_desc){.check_memory = true});
        stage s = set_stage(f, mode);
        culet_bin_counts bins[4];
        uint32_t count;
        culet_stats stats;
        assert_ok(f, culet_view_bins(f->renderer, s.view, 0, CULET_WAIT, bins, 4, &count));
        assert_ok(f, culet_view_stats(f->renderer, s.view, 0, CULET_WAIT, &stats));
        assert_int_equal(count, mode == CULET_MODE_OCCLUSION ? 2 : 3);
        assert_memory_equal(&bins[count - 1].mesh, &f->square, sizeof f->square);
        assert_int_equal(bins[count - 1].main, 2);
        for (uint32_t i = 1; i < count; i++) {
            bins[0].main += bins[i].main;
            bins[0].post += bins[i].post;
            bins[0].triangles += bins[i].triangles;
        }
        assert_int_equal(bins[0].main, stats.counts.main);
        assert_int_equal(bins[0].post, stats.counts.post_visible);
        assert_int_equal(bins[0].triangles, stats.triangles);
        fixture_close(f);
    }
}

static void fates_are_painted_and_diagnostics_can_be_turned_off(void **state)
{
    fixture *f = *state;
    stage s = set_stage(f, CULET_MODE_OCCLUSION);
    picture p = picture_read(f, s.view, 80, 70);
    const uint8_t *wall = &p.rgba[(size_t)4 * (36 * 80 + 26)];
    const uint8_t *revealed = &p.rgba[(size_t)4 * (36 * 80 + 58)];
    assert_true(wall[1] > 2 * wall[0] && wall[1] > 2 * wall[2]);
    assert_true(revealed[0] > revealed[1] && revealed[1] > 2 * revealed[2]);
    picture_free(&p);

    assert_ok(f, culet_view_diagnose(f->renderer, s.view, NULL));
    assert_ok(f, culet_render(f->renderer, &s.view, 1));
    culet_explanation e;
    assert_int_equal(culet_view_explain(f->renderer, s.view, 0, s.cast[WALL], CULET_WAIT, &e),
                     CULET_ERROR_ARGUMENT);
    culet_stats stats;
    assert_ok(f, culet_view_stats(f->renderer, s.view, 0, CULET_WAIT, &stats));
    for (uint32_t i = 0; i < stats.pass_count; i++) {
        assert_string_not_equal(stats.passes[i].name, "explain");
        assert_string_not_equal(stats.passes[i].name, "paint");
    }
}

static void another_view_shows_what_this_one_culled(void **state)
{
    fixture *f = *state;
    stage s = set_stage(f, CULET_MODE_OCCLUSION);
    const culet_view_desc from_behind = {
        .width = 64,
        .height = 64,
        .camera = {
            .position = {0, 0, -20}, .forward = {0, 0, 1}, .ortho_height = 8, .far_plane = 99}};
    const culet_view views[] = {s.view, culet_view_create(f->renderer, &from_behind)};
    assert_ok(f,
              culet_view_diagnose(f->renderer, s.view, &(culet_diagnostics){.record_fates = true}));
    for (int hides = 0; hides < 2; hides++) {
        const culet_diagnostics asked = {
            .paint = CULET_PAINT_FATE, .subject = s.view, .hide_culled = hides};
        assert_ok(f, culet_view_diagnose(f->renderer, views[1], &asked));
        assert_ok(f, culet_render(f->renderer, views, 2));
        picture p = picture_read(f, views[1], 64, 64);
        const uint8_t *behind = &p.rgba[(size_t)4 * (32 * 64 + 48)];
        const uint8_t *revealed = &p.rgba[(size_t)4 * (32 * 64 + 16)];
        assert_int_equal(picture_count(&p, BEHIND + 1), hides ? 0 : 64);
        assert_true(hides || behind[0] > 2 * behind[1]);
        assert_true(revealed[1] > 2 * revealed[0]);
        picture_free(&p);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_fate_is_told),
        FIXTURE_TEST(a_hidden_instance_has_a_rectangle_depths_and_a_hider),
        FIXTURE_TEST(the_other_modes_explain_themselves_too),
        cmocka_unit_test(bins_add_up_to_the_frame),
        FIXTURE_TEST(fates_are_painted_and_diagnostics_can_be_turned_off),
        FIXTURE_TEST(another_view_shows_what_this_one_culled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
