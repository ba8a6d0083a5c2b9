#include "specialize.h"

#include <cmocka.h>

#define HEADER 0x07230203, 0x00010600, 0, 9, 0
#define OP(code, ...) (sizeof((uint32_t[]){0, __VA_ARGS__}) / 4) << 16 | (code), __VA_ARGS__
#define COUNT(words) (sizeof(words) / sizeof *(words))

enum { TYPE_BOOL = 20, TRUE = 41, FALSE = 42, SPEC_TRUE = 48, SPEC_FALSE = 49, SPEC_OP = 52 };
enum { DECORATE = 71, SPEC_ID = 1, OR = 166, NOT = 168 };

static void constants_take_their_given_or_default_values(void **state)
{
    (void)state;
    // clang-format off
    const uint32_t before[] = {HEADER,
        OP(DECORATE, 2, SPEC_ID, 7), OP(DECORATE, 3, SPEC_ID, 0), OP(DECORATE, 4, SPEC_ID, 5),
        OP(TYPE_BOOL, 1), OP(SPEC_FALSE, 1, 2), OP(SPEC_TRUE, 1, 3), OP(SPEC_TRUE, 1, 4),
        OP(SPEC_OP, 1, 5, NOT, 2), OP(SPEC_OP, 1, 6, NOT, 3), OP(SPEC_OP, 1, 7, OR, 2, 3)};
    const uint32_t wanted[] = {HEADER,
        OP(TYPE_BOOL, 1), OP(TRUE, 1, 2), OP(FALSE, 1, 3), OP(TRUE, 1, 4),
        OP(FALSE, 1, 5), OP(TRUE, 1, 6), OP(SPEC_OP, 1, 7, OR, 2, 3)};
    // clang-format on
    const VkBool32 data[] = {VK_FALSE, VK_TRUE};
    const VkSpecializationMapEntry entries[] = {{7, 4, 4}, {0, 0, 4}};
    const VkSpecializationInfo values = {COUNT(entries), entries, sizeof data, data};
    uint32_t after[COUNT(before)];
    assert_int_equal(specialize(before, COUNT(before), &values, after), COUNT(wanted));
    assert_memory_equal(after, wanted, sizeof wanted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_take_their_given_or_default_values)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
