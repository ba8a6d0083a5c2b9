// What the tests of this folder assert.
#ifndef TESTS_QUERIES_CHECKS_H
#define TESTS_QUERIES_CHECKS_H

#include "dice.h"
#include "fixture.h"

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define assert_close(got, expected, tolerance)                                                     \
    do {                                                                                           \
        if (!(fabs((double)(got) - (expected)) <= (tolerance)))                                    \
            fail_msg("%s is %.12g, not %.12g", #got, (double)(got), (double)(expected));           \
    } while (0)

// The call fails with that code, and `error` then has those words.
#define assert_refused(call, expected, error, words)                                               \
    do {                                                                                           \
        assert_int_equal(call, expected);                                                          \
        assert_int_equal((error)->code, expected);                                                 \
        if (!strstr((error)->message, words))                                                      \
            fail_msg("\"%s\" lacks \"%s\"", (error)->message, words);                              \
    } while (0)

// Where the X, Y and Z axes point after a turn at random, by way of a quaternion.
static inline void random_rotation(dice *d, double axes[3][3])
{
    vector v = within(d, 1);
    double x = v.x, y = v.y, z = v.z, w = between(d, -1, 1);
    double s = 2 / (x * x + y * y + z * z + w * w);
    const double made[3][3] = {{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                               {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                               {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
    memcpy(axes, made, sizeof made);
}

#endif
