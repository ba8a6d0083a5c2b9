#include "compare.h"

#include <cmocka.h>

static void only_a_tie_may_change_an_id(void **state)
{
    (void)state;
    // The same, a tie, one bit of depth, an object lost, an object gained, and 0 against -0.
    const uint32_t depth[] = {9, 9, 9, 0, 0, 0}, other_depth[] = {9, 9, 8, 0, 0, 0x80000000};
    const uint32_t ids[] = {1, 1, 1, 1, 0, 0}, other_ids[] = {1, 2, 1, 0, 1, 0};
    surface_pictures reference = {depth, ids}, drawn = {other_depth, other_ids};
    comparison found = compare_surfaces(drawn, reference, 6);
    assert_int_equal(found.differing, 4);
    assert_int_equal(found.first, 2);
    assert_int_equal(found.ties, 1);

    found = compare_surfaces(reference, reference, 6);
    assert_true(found.differing == 0 && found.ties == 0);
}

static void each_rule_of_the_counts_is_checked(void **state)
{
    (void)state;
    const culet_counts good = {.candidates = 15,
                               .outside_frustum = 1,
                               .sub_pixel = 2,
                               .main = 4,
                               .deferred = 8,
                               .post_visible = 3,
                               .post_occluded = 5,
                               .history_invalid = 4};
    assert_null(broken_count_rule(&good, CULET_MODE_OCCLUSION, &good));
    assert_non_null(broken_count_rule(&good, CULET_MODE_FRUSTUM, &good));
    assert_non_null(
        broken_count_rule(&good, CULET_MODE_OCCLUSION, &(culet_counts){.candidates = 16}));

    culet_counts bad[] = {good, good, good, good};
    bad[0].main++;
    bad[1].post_visible--;
    bad[2].history_invalid++;
    bad[3].post_visible = 9;
    bad[3].post_occluded = UINT32_MAX;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_non_null(broken_count_rule(&bad[i], CULET_MODE_OCCLUSION, &good));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_tie_may_change_an_id),
        cmocka_unit_test(each_rule_of_the_counts_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
