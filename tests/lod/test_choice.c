// Which levels views choose.
#include "fixture.h"
#include "shapes.h"

#include <culet/culet_diagnostics.h>
#include <math.h>

enum { SIZE = 96, CROWD = 24, MOST_BINS = 64 };

// ---- One instance and a moving camera -----------------------------------------------------------

typedef enum motion { DOLLY, TURN, ZOOM, ORTHOGRAPHIC_ZOOM, MOTION_COUNT } motion;

// As `t` goes from 0 to 1, a mesh at the origin looks smaller, or less magnified.
static culet_camera camera_at(motion kind, double t)
{
    switch (kind) {
    case DOLLY:
        return (culet_camera){.position = {0, 0, 3 * pow(10, t)}};
    case TURN:
        return (culet_camera){
            .position = {0, 0, 8}, .forward = {1.5 * (1 - t), 0, -1}, .fov_y = 2.1};
    case ZOOM:
        return (culet_camera){.position = {0, 0, 20}, .fov_y = 0.1 * pow(10, t)};
    default:
        return (culet_camera){
            .position = {0, 0, 5}, .ortho_height = 2 * pow(10, t), .far_plane = 9};
    }
}

static culet_view create_counting_view(fixture *f, culet_view_desc desc)
{
    culet_view view = culet_view_create(f->renderer, &desc);
    assert_ok(f, culet_view_diagnose(f->renderer, view, &(culet_diagnostics){.count_bins = true}));
    return view;
}

static uint32_t render_bins(fixture *f, culet_view view, culet_bin_counts bins[MOST_BINS])
{
    uint32_t count;
    assert_ok(f, culet_render(f->renderer, &view, 1));
    assert_ok(f, culet_view_bins(f->renderer, view, 0, CULET_WAIT, bins, MOST_BINS, &count));
    assert_true(count <= MOST_BINS);
    return count;
}

static uint32_t level_at(fixture *f, culet_view view, motion kind, double t)
{
    culet_camera camera = camera_at(kind, t);
    assert_ok(f, culet_view_set_camera(f->renderer, view, &camera));
    culet_bin_counts bins[MOST_BINS];
    assert_int_equal(render_bins(f, view, bins), 1);
    return bins[0].level;
}

// Moves until the level changes, which puts the camera within a step of a threshold; then trembles
// about that threshold.
static double find_threshold_and_tremble(fixture *f, culet_view view, motion kind, double t,
                                         double step)
{
    uint32_t before = level_at(f, view, kind, t), level = before;
    while (level == before) {
        t += step;
        assert_true(t > 0 && t < 1);
        level = level_at(f, view, kind, t);
    }
    assert_true(step > 0 ? level > before : level < before);
    for (int frame = 0; frame < 6; frame++)
        assert_int_equal(level_at(f, view, kind, t - step * (frame % 2 ? 0 : 1.5)), level);
    return t;
}

static void a_trembling_camera_changes_no_level(void **state)
{
    fixture *f = *state;
    culet_instance_create(f->renderer,
                          &(culet_instance_desc){
                              .mesh = shape_upload(SHAPE_BLOB, (culet_cook_desc){0}, f->renderer)});
    for (motion kind = 0; kind < MOTION_COUNT; kind++) {
        culet_view view = create_counting_view(
            f, (culet_view_desc){.width = SIZE, .height = SIZE, .lod_pixels = 1});
        double t = find_threshold_and_tremble(f, view, kind, kind == TURN ? 0.2 : 0.5, 0.005);
        find_threshold_and_tremble(f, view, kind, t, -0.005);
    }
}

static void a_long_dolly_passes_through_the_levels(void **state)
{
    fixture *f = *state;
    culet_instance_create(f->renderer,
                          &(culet_instance_desc){
                              .mesh = shape_upload(SHAPE_BLOB, (culet_cook_desc){0}, f->renderer)});
    culet_view view =
        create_counting_view(f, (culet_view_desc){.width = SIZE, .height = SIZE, .lod_pixels = 1});
    uint32_t level = level_at(f, view, DOLLY, 0), changes = 0;
    for (int frame = -29; frame <= 30; frame++) {
        uint32_t next = level_at(f, view, DOLLY, 1.2 * (1 - fabs(frame / 30.0)));
        assert_true(frame <= 0 ? next >= level : next <= level);
        changes += next != level;
        level = next;
    }
    assert_true(changes >= 10);
}

// ---- A crowd behind a wall ----------------------------------------------------------------------

// Each has a mesh of its own, so that a bin tells one instance's level.
static void add_crowd(fixture *f)
{
    culet_cooked *cooked = shape_cook(SHAPE_TORUS, (culet_cook_desc){0});
    for (int i = 0; i < CROWD; i++) {
        double depth = 6 + 1.5 * i;
        culet_instance_desc desc = {
            .mesh = culet_mesh_create(f->renderer, culet_cooked_meshes(cooked)),
            .position = {0.35 * depth * sin(2.4 * i), 0.35 * depth * cos(1.7 * i), -depth}};
        add_scaled(f, desc, 1, 0.5F + 0.04F * (float)i, 1);
    }
    culet_cooked_destroy(cooked);
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {0, 0, -3}}, 0.9F, 3, 1);
}

// Sways out from behind the wall and back, and so leaves every anchor trailing.
static culet_camera swaying(int frame)
{
    return (culet_camera){.position = {1.5 * sin(0.5 * frame), 0, 1.2 * sin(0.9 * frame)},
                          .forward = {0.05 * sin(frame), 0, -1},
                          .fov_y = 0.9 + 0.02 * sin(2 * frame)};
}

static void all_modes_are_equal(void **state)
{
    fixture *f = *state;
    add_crowd(f);
    mode_views views =
        mode_views_create(f, (culet_view_desc){.width = SIZE, .height = SIZE, .lod_pixels = 2});
    uint32_t occluded = 0;
    for (int frame = 0; frame < 12; frame++) {
        views.desc.camera = swaying(frame);
        picture p = render_all_modes(f, &views);
        occluded += p.stats.counts.post_occluded;
        assert_true(p.stats.triangles < CROWD * SHAPE_CORNERS / 3 / 10);
        picture_free(&p);
    }
    assert_true(occluded > 0);
}

static void being_occluded_changes_no_level(void **state)
{
    fixture *f = *state;
    add_crowd(f);
    culet_view_desc desc = {.width = SIZE, .height = SIZE, .lod_pixels = 1};
    culet_view culled = create_counting_view(f, desc);
    desc.mode = CULET_MODE_NONE;
    culet_view whole = create_counting_view(f, desc);
    uint32_t revealed = 0;
    for (int frame = 0; frame < 20; frame++) {
        culet_camera camera = swaying(frame);
        assert_ok(f, culet_view_set_camera(f->renderer, culled, &camera));
        assert_ok(f, culet_view_set_camera(f->renderer, whole, &camera));
        culet_bin_counts some[MOST_BINS], all[MOST_BINS];
        assert_int_equal(render_bins(f, whole, all), CROWD + 1);
        uint32_t levels[MOST_BINS] = {0};
        for (int i = 0; i <= CROWD; i++)
            levels[all[i].mesh.slot] = all[i].level;
        for (uint32_t i = render_bins(f, culled, some); i-- > 0;) {
            assert_int_equal(some[i].level, levels[some[i].mesh.slot]);
            revealed += some[i].post;
        }
    }
    assert_true(revealed >= 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_trembling_camera_changes_no_level),
        FIXTURE_TEST(a_long_dolly_passes_through_the_levels),
        FIXTURE_TEST(all_modes_are_equal),
        FIXTURE_TEST(being_occluded_changes_no_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
