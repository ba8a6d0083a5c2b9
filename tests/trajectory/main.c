#include "fixture.h"

static void arguments_are_checked(void **state)
{
    (void)state;
    culet_trajectory *trajectory;
    culet_error error;
    culet_trajectory_desc desc = {.error = &error};
    assert_int_equal(culet_trajectory_load(NULL, &trajectory), CULET_ERROR_ARGUMENT);
    assert_int_equal(culet_trajectory_load(&desc, &trajectory), CULET_ERROR_ARGUMENT);
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    desc = (culet_trajectory_desc){"poses.txt", CULET_AXES_OPENGL + 1, &error};
    assert_int_equal(culet_trajectory_load(&desc, NULL), CULET_ERROR_ARGUMENT);
    assert_int_equal(culet_trajectory_load(&desc, &trajectory), CULET_ERROR_ARGUMENT);
    assert_string_equal(error.message, "poses.txt: there are no axes 2");
    assert_null(trajectory);
    assert_int_equal(culet_trajectory_load(&(culet_trajectory_desc){.path = ""}, &trajectory),
                     CULET_ERROR_FILE);
}

static void other_files_are_named(void **state)
{
    (void)state;
    assert_refused("absent.txt", CULET_ERROR_FILE, "absent.txt: No such file");
    write_text("other", "");
    assert_refused("other", CULET_ERROR_FILE, "other: is empty");
    write_text("other", "version https://git-lfs.github.com/spec/v1\n");
    assert_refused("other", CULET_ERROR_FILE, "Git LFS");
    write_text("other", "PK\3\4");
    assert_refused("other", CULET_ERROR_FORMAT, ".npz");
    write_bytes("other", "\x1F\x8B\x08\0", 4);
    assert_refused("other", CULET_ERROR_FORMAT, "not UTF-8 text");
    write_bytes("other", "\xFF\xFE#\0", 4);
    assert_refused("other", CULET_ERROR_FORMAT, "UTF-16");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(arguments_are_checked),
                                       cmocka_unit_test(other_files_are_named)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    failures += run_tum_tests();
    failures += run_npy_tests();
    failures += run_colmap_tests();
    failures += run_nerf_tests();
    culet_trajectory_destroy(loaded);
    return failures > 0;
}
