// Real files are the same once cooked. Folders that are absent are skipped, and others may be
// given.
#define _XOPEN_SOURCE 700

#include "compare.h"

#include "assimp/assimp.h"

#include <cmocka.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>

static const char *root;
static int count;

static int check_file(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)place;
    const char *suffix = strrchr(path, '.');
    bool is_gltf = suffix && (strcmp(suffix, ".glb") == 0 || strcmp(suffix, ".gltf") == 0);
    if (kind != FTW_F || !(is_gltf || assimp_reads(path)))
        return 0;
    culet_model *model;
    culet_model_desc desc = {.path = path, .root = root, .skip_levels = true};
    if (culet_model_load(&desc, &model) != CULET_OK) {
        assert_int_not_equal(culet_model_cook(&desc, FOLDER "sample.culet"), CULET_OK);
        return 0;
    }
    culet_model_destroy(model);
    print_message("%s\n", path);
    assert_round_trip((culet_model_desc){.path = path, .root = root}, FOLDER "sample.culet");
    count++;
    return 0;
}

static void every_file_is_the_same_once_cooked(void **state)
{
    for (char **folder = (char **)*state; *folder; folder++) {
        root = *folder;
        nftw(root, check_file, 16, FTW_PHYS);
    }
    assert_true(count > 0);
}

int main(int argc, char **argv)
{
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_file_is_the_same_once_cooked, (void *)(argv + 1))};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
