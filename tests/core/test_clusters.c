// Culling inside meshes: each picture equals that of whole meshes, from fewer triangles.
#include "fixture.h"

#include <culet/culet_diagnostics.h>

#include <math.h>
#include <string.h>

enum { CELLS = 64, PATCH = 8, VERTICES = (CELLS + 1) * (CELLS + 1), TRIANGLES = 2 * CELLS * CELLS };
enum { CLUSTERS = TRIANGLES / CULET_CLUSTER_TRIANGLES, BALL = 1, WALL };

static culet_mesh create_ball(fixture *f, double radius)
{
    static float positions[VERTICES][3];
    static uint32_t indices[3 * TRIANGLES];
    const double pi = acos(-1);
    for (int i = 0; i < VERTICES; i++) {
        int row = i / (CELLS + 1), column = i % (CELLS + 1);
        double around = 2 * pi * column / CELLS, rise = 0.98 * pi * (row - CELLS / 2.0) / CELLS;
        positions[i][0] = (float)(radius * sin(around) * cos(rise));
        positions[i][1] = (float)(radius * sin(rise));
        positions[i][2] = (float)(radius * cos(around) * cos(rise));
    }
    const uint32_t steps[] = {0, 1, CELLS + 2, 0, CELLS + 2, CELLS + 1};
    for (uint32_t i = 0; i < 3 * TRIANGLES; i++) {
        uint32_t cell = i / 6, strip = cell / (PATCH * CELLS);
        indices[i] =
            cell / PATCH % CELLS * (CELLS + 1) + strip * PATCH + cell % PATCH + steps[i % 6];
    }
    return culet_mesh_create(f->renderer, &(culet_mesh_desc){.positions = positions[0],
                                                             .vertex_count = VERTICES,
                                                             .indices = indices,
                                                             .index_count = 3 * TRIANGLES});
}

// A square from -1 to 1, and in a cluster of its own one triangle far from it.
static culet_mesh create_sheet_with_stray(fixture *f)
{
    enum { SIDE = 32, STRAY = (SIDE + 1) * (SIDE + 1), CORNERS = 6 * SIDE * SIDE };
    static float positions[STRAY + 1][3] = {[STRAY] = {100}};
    static uint32_t indices[CORNERS + 3] = {[CORNERS] = STRAY, STRAY, STRAY};
    for (int i = 0; i < STRAY; i++) {
        int row = i / (SIDE + 1), column = i % (SIDE + 1);
        positions[i][0] = 2.0F * (float)column / SIDE - 1;
        positions[i][1] = 2.0F * (float)row / SIDE - 1;
    }
    const uint32_t steps[] = {0, 1, SIDE + 2, 0, SIDE + 2, SIDE + 1};
    for (uint32_t i = 0; i < CORNERS; i++)
        indices[i] = i / 6 + i / 6 / SIDE + steps[i % 6];
    return culet_mesh_create(f->renderer, &(culet_mesh_desc){.positions = positions[0],
                                                             .vertex_count = STRAY + 1,
                                                             .indices = indices,
                                                             .index_count = CORNERS + 3});
}

static mode_views create_views(fixture *f, uint32_t size)
{
    return mode_views_create(
        f, (culet_view_desc){.width = size, .height = size, .look.no_shadows = true});
}

static culet_stats render_exactly(fixture *f, const mode_views *views)
{
    picture p = render_all_modes(f, views);
    picture_free(&p);
    return p.stats;
}

// The compute rasterizer is sent whole clusters, and culls their triangles as it draws.
static void assert_sent_at_most(const fixture *f, const culet_stats *stats, uint64_t triangles)
{
    if (uses_compute(f))
        assert_int_equal(stats->triangles, stats->clusters.drawn * CULET_CLUSTER_TRIANGLES);
    else
        assert_uint_in_range(stats->triangles, 1, triangles);
}

static culet_instance add_ball(fixture *f, culet_material material, double distance)
{
    const culet_instance_desc desc = {
        .mesh = create_ball(f, 1), .material = material, .position = {0, 0, -distance}, .id = BALL};
    return add_scaled(f, desc, 1, 1, 1);
}

static void what_faces_away_is_dropped_under_any_transform(void **state)
{
    fixture *f = *state;
    culet_instance ball = add_ball(f, (culet_material){0}, 4);
    mode_views views = create_views(f, 192);
    const float bases[][9] = {
        {1, 0, 0, 0, 1, 0, 0, 0, 1},
        {-1, 0, 0, 0, 1, 0, 0, 0, 1},
        {1, 0, 0.8F, 0.6F, 1, 0, 0, 0, 0.7F},
        {0, 1.3F, 0, 1, 0, 0, 0.9F, 0, 0.5F},
    };
    for (size_t i = 0; i < 2 * sizeof bases / sizeof *bases; i++) {
        culet_transform place = {.position = {0.1, 0, -4}};
        memcpy(place.basis, bases[i / 2], sizeof place.basis);
        assert_ok(f, culet_instance_move(f->renderer, ball, &place));
        views.desc.camera = (culet_camera){.ortho_height = i % 2 ? 3.5 : 0, .far_plane = 10};
        culet_stats stats = render_exactly(f, &views);
        assert_sent_at_most(f, &stats, TRIANGLES * 55 / 100);
        assert_uint_in_range(stats.clusters.drawn, 1, CLUSTERS - 1);
        assert_int_equal(stats.clusters.fallbacks, 0);
    }
}

// The mesh and the scene each have a unit of their own.
static void what_faces_away_is_dropped_in_any_unit(void **state)
{
    fixture *f = *state;
    mode_views views = create_views(f, 96);
    const double units[][2] = {{1e13, 1}, {1e25, 1},      {1e-13, 1}, {1e-25, 1},
                               {1, 1e-8}, {1e-13, 1e-13}, {1, 1e-15}, {1, 1e15}};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        const culet_instance_desc desc = {
            .mesh = create_ball(f, units[i][0]), .position = {0, 0, -3 * units[i][1]}, .id = BALL};
        float scale = (float)(units[i][1] / units[i][0]);
        culet_instance ball = add_scaled(f, desc, scale, scale, scale);
        views.desc.camera.near_plane = units[i][1];
        assert_uint_in_range(render_exactly(f, &views).clusters.drawn, 1, CLUSTERS - 1);
        assert_ok(f, culet_instance_destroy(f->renderer, ball));
    }
}

// It runs along a column of samples. Only whole meshes have the stray triangle, which is clipped.
static void a_needle_whose_triangles_snapping_turns_over_is_exact(void **state)
{
    fixture *f = *state;
    const culet_instance_desc desc = {.mesh = create_sheet_with_stray(f), .id = BALL};
    culet_instance needle = add_scaled(f, desc, 1, 1, 1);
    mode_views views = create_views(f, 97);
    for (int i = 1; i <= 8; i++) {
        float width = 0.0002F * (float)i;
        const culet_transform place = {{0, 0, -4}, {width, 1.1F, 0.1F, width, 0.5F, 0, 0, 0, -1}};
        assert_ok(f, culet_instance_move(f->renderer, needle, &place));
        assert_uint_in_range(render_exactly(f, &views).triangles, 1, CULET_LARGE_MESH);
    }
}

static void a_double_sided_mesh_is_seen_from_inside(void **state)
{
    fixture *f = *state;
    culet_material_desc desc = culet_material_defaults();
    desc.double_sided = true;
    add_ball(f, culet_material_create(f->renderer, &desc), 0);
    mode_views views = create_views(f, 48);
    picture p = render_all_modes(f, &views);
    assert_int_equal(picture_count(&p, BALL), 48 * 48);
    assert_true(p.stats.clusters.drawn < CLUSTERS / 2);
    picture_free(&p);
}

static void triangles_between_samples_are_dropped(void **state)
{
    fixture *f = *state;
    add_ball(f, (culet_material){0}, 8);
    mode_views views = create_views(f, 48);
    picture p = render_all_modes(f, &views);
    assert_sent_at_most(f, &p.stats, (uint64_t)3 * picture_count(&p, BALL));
    picture_free(&p);
}

static void hidden_clusters_return_in_the_frame_that_shows_them(void **state)
{
    fixture *f = *state;
    culet_instance ball = add_ball(f, (culet_material){0}, 3);
    mode_views views = create_views(f, 128);
    culet_view view = views.views[CULET_MODE_OCCLUSION];
    assert_ok(f, culet_view_diagnose(f->renderer, view,
                                     &(culet_diagnostics){.watched = &ball, .watched_count = 1}));
    uint32_t in_the_open = render_exactly(f, &views).clusters.drawn;
    const culet_instance_desc half = {.mesh = f->square, .position = {1, 0, -1.5}, .id = WALL};
    culet_instance wall = add_scaled(f, half, 1.1F, 2, 1);
    render_exactly(f, &views);
    uint32_t half_hidden = render_exactly(f, &views).clusters.drawn;
    assert_uint_in_range(half_hidden, 1, in_the_open * 2 / 3);

    culet_explanation why;
    assert_ok(f, culet_view_explain(f->renderer, view, 0, ball, CULET_WAIT, &why));
    assert_int_equal(why.clusters, CLUSTERS);
    assert_int_equal(why.clusters_drawn, half_hidden);

    assert_ok(f, culet_instance_destroy(f->renderer, wall));
    assert_true(render_exactly(f, &views).clusters.drawn > half_hidden);
}

// Too little room for the clusters to test, and then for the triangles that survive, of which the
// compute rasterizer keeps no list.
static void too_much_work_falls_back_to_whole_meshes(void **state)
{
    (void)state;
    const uint32_t rooms[] = {CLUSTERS / 4, 4 * CLUSTERS};
    for (size_t i = 0; i < sizeof rooms / sizeof *rooms; i++) {
        fixture *f = fixture_open(
            (culet_renderer_desc){.check_memory = true, .limits.max_cluster_work = rooms[i]});
        culet_instance ball = add_ball(f, (culet_material){0}, 3);
        mode_views views = create_views(f, 96);
        culet_view view = views.views[CULET_MODE_OCCLUSION];
        const culet_diagnostics watching = {.watched = &ball, .watched_count = 1};
        assert_ok(f, culet_view_diagnose(f->renderer, view, &watching));
        for (int frame = 0; frame < 2; frame++) {
            culet_stats stats = render_exactly(f, &views);
            bool is_full = i == 0 || !uses_compute(f);
            assert_int_equal(stats.clusters.fallbacks > 0, is_full);
            assert_int_equal(stats.triangles >= TRIANGLES, is_full);

            culet_explanation why;
            assert_ok(f, culet_view_explain(f->renderer, view, 0, ball, CULET_WAIT, &why));
            assert_int_equal(why.clusters, CLUSTERS);
            assert_int_equal(why.clusters_drawn == CLUSTERS, is_full);
        }
        fixture_close(f);
    }
}

// A row of squares, of two triangles each, from x = 0 on.
enum { SQUARES = 6, SQUARE_VERTICES = 6 * SQUARES };

static culet_mesh_desc row_of_squares(const uint8_t *clusters, uint32_t count)
{
    static float positions[SQUARE_VERTICES][3];
    for (int i = 0; i < SQUARE_VERTICES; i++) {
        int square = i / 6;
        positions[i][0] = (float)(4 * square + (0x16 >> i % 6 & 1));
        positions[i][1] = (float)(0x34 >> i % 6 & 1);
    }
    return (culet_mesh_desc){.label = "row",
                             .positions = positions[0],
                             .vertex_count = SQUARE_VERTICES,
                             .clusters = clusters,
                             .cluster_count = count};
}

// The view sees from x = -6 to 6.
static culet_cluster_counts count_in_row(fixture *f, mode_views *views, uint32_t squares_seen)
{
    views->desc.camera = (culet_camera){{0, 0, 5}, .ortho_height = 12, .far_plane = 10};
    picture p = render_all_modes(f, views);
    assert_int_equal(picture_count(&p, 1), 64 * squares_seen);
    picture_free(&p);
    return p.stats.clusters;
}

static void a_small_mesh_is_culled_by_the_clusters_that_it_is_given(void **state)
{
    fixture *f = *state;
    culet_mesh_desc desc = row_of_squares((uint8_t[]){1, 2, 1, 8}, 4);
    add_scaled(f, (culet_instance_desc){.mesh = culet_mesh_create(f->renderer, &desc)}, 1, 1, 1);
    mode_views views = create_views(f, 96);
    culet_cluster_counts counts = count_in_row(f, &views, 2);
    assert_int_equal(counts.tested, 4);
    assert_int_equal(counts.drawn, 3);
}

static void given_clusters_follow_a_pose(void **state)
{
    fixture *f = *state;
    static float offsets[SQUARE_VERTICES][3];
    for (int i = SQUARE_VERTICES - 6; i < SQUARE_VERTICES; i++)
        offsets[i][0] = -24; // the last square comes into view
    culet_mesh_desc desc = row_of_squares((uint8_t[]){4, 6, 2}, 3);
    desc.targets = &(culet_morph_target){.positions = offsets[0]};
    desc.target_count = 1;
    culet_mesh mesh = culet_mesh_create(f->renderer, &desc);
    add_scaled(f, (culet_instance_desc){.mesh = mesh}, 1, 1, 1);
    assert_ok(f, culet_mesh_pose(f->renderer, mesh, NULL, &(float){1}));
    mode_views views = create_views(f, 96);
    assert_int_equal(count_in_row(f, &views, 3).tested, 3);
}

static void clusters_must_cover_each_level_exactly(void **state)
{
    fixture *f = *state;
    const culet_level_desc level = {(uint32_t[]){0, 1, 2, 3, 4, 5}, 6, 1};
    const struct {
        uint8_t sizes[4];
        uint32_t count;
        const char *cause;
    } cases[] = {{{12}, 1, "end before"},
                 {{12, 2, 1}, 3, "go on after"},
                 {{11, 2, 1}, 3, "of one level"},
                 {{12, 0, 2}, 3, "1 to 64"},
                 {{12, 1, 1}, 3, NULL}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        culet_mesh_desc desc = row_of_squares(cases[i].sizes, cases[i].count);
        desc.levels = &level;
        desc.level_count = 1;
        assert_int_equal(CULET_IS_NULL(culet_mesh_create(f->renderer, &desc)),
                         cases[i].cause != NULL);
        if (cases[i].cause)
            assert_non_null(strstr(culet_last_error(f->renderer)->message, cases[i].cause));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(what_faces_away_is_dropped_under_any_transform),
        FIXTURE_TEST(what_faces_away_is_dropped_in_any_unit),
        FIXTURE_TEST(a_small_mesh_is_culled_by_the_clusters_that_it_is_given),
        FIXTURE_TEST(given_clusters_follow_a_pose),
        FIXTURE_TEST(clusters_must_cover_each_level_exactly),
        FIXTURE_TEST(a_needle_whose_triangles_snapping_turns_over_is_exact),
        FIXTURE_TEST(a_double_sided_mesh_is_seen_from_inside),
        FIXTURE_TEST(triangles_between_samples_are_dropped),
        FIXTURE_TEST(hidden_clusters_return_in_the_frame_that_shows_them),
        cmocka_unit_test(too_much_work_falls_back_to_whole_meshes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
