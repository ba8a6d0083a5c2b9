#include "output/summary.h"

#include <cmocka.h>

static void few_values_are_their_own_summary(void **state)
{
    (void)state;
    value_summary none = summarize(NULL, 0), one = summarize((double[]){7}, 1);
    assert_true(none.median == 0 && none.p95 == 0 && none.max == 0);
    assert_true(one.median == 7 && one.p95 == 7 && one.max == 7);
    assert_true(summarize((double[]){0, 9, 0}, 3).mean == 3);
}

static void every_count_gives_the_ranks_that_are_defined(void **state)
{
    (void)state;
    enum { MOST = 210, PRIME = 211 };
    for (size_t count = 1; count <= MOST; count++) {
        double values[MOST];
        for (size_t i = 0; i < count; i++) // 1 to `count`, shuffled
            values[i] = (double)(i * PRIME % count + 1);
        value_summary found = summarize(values, count);
        double all = (double)count;
        assert_true(found.median == (all + 1) / 2 && found.max == all &&
                    found.mean == found.median);
        assert_true(found.p95 * 100 >= all * 95 && (found.p95 - 1) * 100 < all * 95);
        assert_true(found.p99 * 100 >= all * 99 && (found.p99 - 1) * 100 < all * 99);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_values_are_their_own_summary),
        cmocka_unit_test(every_count_gives_the_ranks_that_are_defined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
