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

static void write_terrain(const char *path)
{
    enum { SIDE = 256 };
    _Static_assert(2 * SIDE * SIDE == CULET_HIERARCHY_TRIANGLES, "the least that has a hierarchy");
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (int i = 0; file && i < (SIDE + 1) * (SIDE + 1); i++)
        fprintf(file, "v %d 0.%d %d\n", i % (SIDE + 1), i % 7, i / (SIDE + 1));
    for (int i = 0; file && i < SIDE * SIDE; i++) {
        int at = 1 + i + i / SIDE;
        fprintf(file, "f %d %d %d %d\n", at, at + SIDE + 1, at + SIDE + 2, at + 1);
    }
    assert_true(file && fclose(file) == 0);
}

static void a_large_mesh_has_the_same_hierarchy_either_way(void **state)
{
    (void)state;
    write_terrain(FOLDER "terrain.obj");
    culet_model *source, *cooked;
    culet_model_desc desc = {.path = FOLDER "terrain.obj"};
    assert_int_equal(culet_model_cook(&desc, FOLDER "terrain.culet"), CULET_OK);
    assert_int_equal(culet_model_load(&desc, &source), CULET_OK);
    desc.path = FOLDER "terrain.culet";
    assert_int_equal(culet_model_load(&desc, &cooked), CULET_OK);

    culet_model_primitive primitive;
    assert_true(culet_model_get_primitive(source, 0, 0, &primitive));
    const culet_mesh_desc *mesh = primitive.geometry;
    assert_true(mesh->hierarchy && !mesh->hierarchy->streams && mesh->positions && mesh->indices);
    assert_int_equal(mesh->index_count, 3 * CULET_HIERARCHY_TRIANGLES);
    assert_same_model(source, cooked, true);
    culet_model_destroy(source);
    culet_model_destroy(cooked);
}

int main(int argc, char **argv)
{
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_file_is_the_same_once_cooked, (void *)(argv + 1)),
        cmocka_unit_test(a_large_mesh_has_the_same_hierarchy_either_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
