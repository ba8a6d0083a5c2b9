#include "name_glob.h"

#include <cmocka.h>
#include <string.h>

static void globs_match_whole_names(void **state)
{
    (void)state;
    static const struct {
        const char *glob, *name;
        bool matches;
    } cases[] = {
        {"Wall", "Wall", true},   {"Wall", "Walls", false},
        {"Wall", "wall", false},  {"*", "", true},
        {"?", "", false},         {"*a*", "b/a.c", true},
        {"T?r", "Tür", true},     {"T??r", "Tür", false},
        {"[ä-ü]*", "öl", true},   {"[ä-ü]*", "ol", false},
        {"[!0-9]", "壁", true},   {"[!0-9]", "5", false},
        {"a[]-]", "a]", true},    {"a[]-]", "a-", true},
        {"a[1]", "a1", true},     {"a\\[1]*", "a[1] x", true},
        {"*[[]1]", "a[1]", true}, {"a[1", "a[1", true},
        {"2O$t*", "2O$t4", true}, {"\\*", "a", false},
        {"a\\", "a\\", true},     {"*\xbc", "ü", false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (glob_matches(cases[i].glob, cases[i].name) != cases[i].matches)
            fail_msg("'%s' and '%s'", cases[i].glob, cases[i].name);
}

// NOLINTNEXTLINE(misc-no-recursion): the definition itself, for short texts.
static bool matches_by_trying_all(const char *glob, const char *name)
{
    if (*glob == '*')
        return matches_by_trying_all(glob + 1, name) ||
               (*name && matches_by_trying_all(glob, name + 1));
    if (!*glob || !*name)
        return *glob == *name;
    return (*glob == '?' || *glob == *name) && matches_by_trying_all(glob + 1, name + 1);
}

static void fill(char *text, size_t size, const char *letters, uint64_t *bits)
{
    memset(text, 0, size);
    *bits = *bits * 6364136223846793005u + 1442695040888963407u;
    for (size_t i = 0; i < (*bits >> 56) % size; i++)
        text[i] = letters[*bits >> (24 + 2 * i) & 3];
}

static void stars_try_every_way(void **state)
{
    (void)state;
    uint64_t bits = 1;
    for (int round = 0; round < 20000; round++) {
        char glob[8], name[10];
        fill(glob, sizeof glob, "ab*?", &bits);
        fill(name, sizeof name, "aabb", &bits);
        assert_int_equal(glob_matches(glob, name), matches_by_trying_all(glob, name));
    }
}

// Trying every way would never end.
static void many_stars_are_no_burden(void **state)
{
    (void)state;
    static char glob[202], name[2001];
    for (size_t i = 0; i < 200; i++)
        glob[i] = "*a"[i % 2];
    memset(name, 'a', sizeof name - 1);
    assert_true(glob_matches(glob, name));
    glob[200] = 'b';
    assert_false(glob_matches(glob, name));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(globs_match_whole_names),
        cmocka_unit_test(stars_try_every_way),
        cmocka_unit_test(many_stars_are_no_burden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
