// What one frame leaves for the next: a view's history, and the boxes of groups.
#include "dice.h"
#include "fixture.h"

enum { SIZE = 48, FRAMES = 12, VIEWS = 3, CUBES = 200, JUMPER_ID = 7 };

// A wall hides the left half of a picture that spans from -4 to 4.
static const culet_view_desc flat_view = {
    .width = SIZE,
    .height = SIZE,
    .camera = {.position = {0, 0, 10}, .ortho_height = 8, .far_plane = 100},
};

static void add_wall(fixture *f)
{
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {-2, 0, 0}}, 2, 4, 1);
}

// Nothing else is edited, so only the move itself can bring its group up to date.
static void an_instance_that_keeps_jumping_shows_wherever_it_is_in_the_open(void **state)
{
    fixture *f = *state;
    add_wall(f);
    culet_instance jumper =
        add_scaled(f, (culet_instance_desc){.mesh = f->cube, .id = JUMPER_ID}, 1, 1, 1);
    mode_views views = mode_views_create(f, flat_view);
    enum { AWAY = 50, COVERED = -2, OPEN = 2 };
    const int places[] = {AWAY, AWAY, OPEN, COVERED, COVERED, OPEN, AWAY, COVERED, AWAY, OPEN};
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++) {
        const culet_transform place = {{places[i], 0, -5}, {1, 0, 0, 0, 1, 0, 0, 0, 1}};
        assert_ok(f, culet_instance_move(f->renderer, jumper, &place));
        picture p = render_all_modes(f, &views);
        assert_int_equal(picture_count(&p, JUMPER_ID), places[i] == OPEN ? SIZE * SIZE / 16 : 0);
        picture_free(&p);
    }
}

static culet_counts counts_of(fixture *f, culet_view view)
{
    culet_stats stats;
    assert_ok(f, culet_view_stats(f->renderer, view, 0, CULET_WAIT, &stats));
    return stats.counts;
}

// Another view's history would only be a bad guess, which the counts show and the picture does not.
static void a_view_guesses_among_others_as_it_does_alone(void **state)
{
    fixture *f = *state;
    dice d = {1};
    add_wall(f);
    for (int i = 0; i < CUBES; i++) {
        culet_instance_desc cube = {.mesh = f->cube};
        store_doubles(cube.position, plus(within(&d, 4), (vector){0, 0, -5}));
        add_scaled(f, cube, 0.2F, 0.2F, 0.2F);
    }
    culet_view together[VIEWS];
    culet_view alone[VIEWS];
    for (int i = 0; i < VIEWS; i++) {
        together[i] = culet_view_create(f->renderer, &flat_view);
        alone[i] = culet_view_create(f->renderer, &flat_view);
    }

    uint32_t occluded = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < VIEWS; i++) {
            culet_camera camera = flat_view.camera;
            store_doubles(camera.position, plus(within(&d, 2), (vector){0, 0, 10}));
            assert_ok(f, culet_view_set_camera(f->renderer, together[i], &camera));
            assert_ok(f, culet_view_set_camera(f->renderer, alone[i], &camera));
            assert_ok(f, culet_render(f->renderer, &alone[i], 1));
        }
        assert_ok(f, culet_render(f->renderer, together, VIEWS));
        for (int i = 0; i < VIEWS; i++) {
            culet_counts found = counts_of(f, together[i]);
            culet_counts expected = counts_of(f, alone[i]);
            assert_memory_equal(&found, &expected, sizeof found);
            occluded += found.post_occluded;
        }
    }
    assert_true(occluded > FRAMES * VIEWS * CUBES / 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_instance_that_keeps_jumping_shows_wherever_it_is_in_the_open),
        FIXTURE_TEST(a_view_guesses_among_others_as_it_does_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
