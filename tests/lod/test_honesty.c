// The stated errors of cooked levels hold in pictures, and are not much larger than they must be.
#include "shapes.h"
#include "silhouette.h"

static double percent(uint64_t part, uint64_t whole)
{
    return 100.0 * (double)part / (double)whole;
}

static void silhouettes_move_no_more_than_stated(void **state)
{
    fixture *f = *state;
    culet_material_desc both_sides = culet_material_defaults();
    both_sides.double_sided = true;
    int failures = 0;
    for (shape_kind kind = 0; kind < SHAPE_COUNT; kind++) {
        culet_instance_desc instance = {.mesh = shape_upload(kind, f->renderer)};
        if (kind == SHAPE_SHEET)
            instance.material = culet_material_create(f->renderer, &both_sides);
        uint64_t past_half = 0;
        for (lens through = 0; through < LENS_COUNT; through++) {
            tally sums[TOLERANCE_COUNT] = {0};
            tally_mesh(f, instance, kind == SHAPE_SHEET ? 1.4 : 1, through, sums);
            print_message("%-6s %-12s", shape_names[kind], lens_names[through]);
            for (int i = 0; i < TOLERANCE_COUNT; i++) {
                print_message("  %d px: %6.2f%%", 1 << i, percent(sums[i].within, sums[i].pixels));
                assert_true(sums[i].pixels > 1000);
                failures += percent(sums[i].within, sums[i].pixels) < 99;
                past_half += i > 0 ? sums[i].pixels - sums[i].within_half : 0;
            }
            print_message("\n");
        }
        assert_true(past_half > 0); // else the errors could be halved
    }
    assert_int_equal(failures, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIXTURE_TEST(silhouettes_move_no_more_than_stated)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
