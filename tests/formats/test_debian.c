// Real exporters' files, from Debian's assimp-testmodels. It is skipped without them.
#define _POSIX_C_SOURCE 200809L

#include "assimp/assimp.h"

#include <cmocka.h>
#include <dirent.h>
#include <stdio.h>
#include <string.h>

enum { SKIPPED = 77 };

// The first two have had their bytes changed as if they were text.
static bool is_unreadable(const char *path)
{
    return strstr(path, "/transparentTest.fbx") || strstr(path, "/pond.0.ply") ||
           strstr(path, "/box_UTF16BE.obj") || strstr(path, "/invalid/empty") ||
           strstr(path, "/invalid/malformed.obj");
}

static void check_file(const char *path)
{
    culet_error error;
    culet_model *model;
    culet_model_desc desc = {.path = path, .error = &error, .root = MODELS, .skip_levels = true};
    bool loads = culet_model_load(&desc, &model) == CULET_OK;
    if (loads == is_unreadable(path))
        fail_msg("%s", loads ? path : error.message);
    double min[3], max[3];
    if (loads && !strstr(path, "/cameras.dae") && !strstr(path, "/lights.dae")) {
        assert_int_equal(culet_model_pose(model, CULET_ANIMATION_ALL, 0.5, NULL), CULET_OK);
        assert_true(culet_model_get_bounds(model, min, max));
    }
    culet_model_destroy(model);
}

static void every_valid_file_loads(void **state)
{
    (void)state;
    static const char *const folders[] = {"OBJ",     "STL", "PLY", "FBX",    "FBX/embedded_ascii",
                                          "Collada", "3MF", "IFC", "invalid"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        char path[4096];
        snprintf(path, sizeof path, MODELS "%s", folders[i]);
        DIR *folder = opendir(path);
        int count = 0;
        for (struct dirent *entry; folder && (entry = readdir(folder)) != NULL;) {
            snprintf(path, sizeof path, MODELS "%s/%s", folders[i], entry->d_name);
            if (assimp_reads(path)) {
                check_file(path);
                count++;
            }
        }
        if (folder)
            closedir(folder);
        assert_true(count > 0);
    }
}

int main(void)
{
    DIR *models = opendir(MODELS);
    if (!models) {
        puts("SKIPPED: there is no " MODELS "; install assimp-testmodels.");
        return SKIPPED;
    }
    closedir(models);
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_valid_file_loads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
