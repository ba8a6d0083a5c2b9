// The stated errors of chains and hierarchies hold in pictures, and are not much larger than they
// must be.
#include "shapes.h"
#include "silhouette.h"
#include "surfaces.h"

#include <math.h>

static double percent(uint64_t part, uint64_t whole)
{
    return 100.0 * (double)part / (double)whole;
}

typedef struct verdict {
    int failures;
    uint64_t past_half; // if none is, the errors could be halved
} verdict;

static void judge(const char *name, const char *view, const tally *sums, verdict *v)
{
    print_message("%-6s %-12s", name, view);
    for (int i = 0; i < TOLERANCE_COUNT; i++) {
        print_message("  %d px: %6.2f%%", 1 << i, percent(sums[i].within, sums[i].pixels));
        assert_true(sums[i].pixels > 1000);
        v->failures += percent(sums[i].within, sums[i].pixels) < 99;
        v->past_half += i > 0 ? sums[i].pixels - sums[i].within_half : 0;
    }
    print_message("\n");
}

static int count_failures_of_shapes(fixture *f, culet_cook_desc cooking, lens first, lens last)
{
    culet_material_desc both_sides = culet_material_defaults();
    both_sides.double_sided = true;
    verdict v = {0};
    for (shape_kind kind = 0; kind < SHAPE_COUNT; kind++) {
        culet_instance_desc instance = {.mesh = shape_upload(kind, cooking, f->renderer)};
        if (kind == SHAPE_SHEET)
            instance.material = culet_material_create(f->renderer, &both_sides);
        v.past_half = 0;
        for (lens through = first; through <= last; through++) {
            tally sums[TOLERANCE_COUNT] = {0};
            tally_mesh(f, instance, kind == SHAPE_SHEET ? 1.4 : 1, through, sums);
            judge(shape_names[kind], lens_names[through], sums, &v);
        }
        assert_true(v.past_half > 0);
    }
    return v.failures;
}

// From just outside a rough ring, so that the level varies across it.
static int count_failures_close_up(fixture *f)
{
    import_arena memory = {0};
    culet_mesh_desc ring = surface_ring(200, &memory);
    ring.uvs[0] = NULL;
    culet_cooked *cooked;
    culet_cook_desc cooking = {.meshes = &ring, .mesh_count = 1, .hierarchy_triangles = 1};
    assert_int_equal(culet_cook(&cooking, &cooked), CULET_OK);
    culet_mesh mesh = culet_mesh_create(f->renderer, culet_cooked_meshes(cooked));
    culet_instance_create(f->renderer, &(culet_instance_desc){.mesh = mesh});
    culet_cooked_destroy(cooked);
    import_arena_free(&memory);

    tally sums[TOLERANCE_COUNT] = {0};
    for (int shot = 0; shot < 3; shot++) {
        double x = cos(2 * shot), z = sin(2 * shot);
        culet_camera camera = {.position = {1.7 * x, 0.4 + 0.2 * shot, 1.7 * z},
                               .forward = {-x - z / 4, -0.25, x / 4 - z},
                               .fov_y = 0.7,
                               .near_plane = 0.01};
        tally_view(f, (culet_view_desc){.width = 448, .height = 336, .camera = camera}, sums);
    }
    verdict v = {0};
    judge("ring", "close up", sums, &v);
    assert_true(sums[TOLERANCE_COUNT - 1].triangles < sums[0].triangles / 2);
    return v.failures;
}

static void silhouettes_move_no_more_than_stated(void **state)
{
    print_message("Chains\n");
    int failures =
        count_failures_of_shapes(*state, (culet_cook_desc){0}, LENS_NARROW, LENS_STRETCHED);
    print_message("Hierarchies\n");
    failures += count_failures_of_shapes(*state, (culet_cook_desc){.hierarchy_triangles = 1},
                                         LENS_WIDE, LENS_ORTHOGRAPHIC);
    failures += count_failures_close_up(*state);
    assert_int_equal(failures, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIXTURE_TEST(silhouettes_move_no_more_than_stated)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
