// What cooking writes, and what it leaves alone.
#define _XOPEN_SOURCE 700

#include "compare.h"
#include "sample.h"

#include "base/platform.h"

#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

static bool exists(const char *path)
{
    FILE *stream = fopen(path, "rb");
    return stream && fclose(stream) == 0;
}

static void assert_holds(const char *path, const void *bytes, size_t size)
{
    file_bytes file = read_file(path);
    assert_int_equal(file.size, size);
    assert_memory_equal(file.data, bytes, size);
    free(file.data);
}

static void refuse(const char *source, const char *path, culet_result code, const char *message)
{
    culet_error error = {0};
    culet_result result =
        culet_model_cook(&(culet_model_desc){.path = source, .error = &error}, path);
    if (result != code || !strstr(error.message, message))
        fail_msg("wanted %d \"%s\", not %d \"%s\"", code, message, result, error.message);
}

// ---- The bytes ----------------------------------------------------------------------------------

// The sample as a .gltf, whose buffer views alternate between two files, with one view for all of
// the first one's accessors.
static void save_sample_in_files(void)
{
    save_sample();
    file_bytes glb = read_file(MODEL_PATH);
    uint32_t length;
    memcpy(&length, glb.data + 12, sizeof length);
    json_t *root = json_loadb((const char *)glb.data + 20, length, 0, NULL), *accessor;
    json_int_t size = (json_int_t)(glb.size - 28 - length);
    write_file(FOLDER "a.bin", glb.data + 28 + length, (size_t)size);
    write_file(FOLDER "b.bin", glb.data + 28 + length, (size_t)size);
    json_object_set_new(root, "buffers",
                        json_pack("[{sssI}{sssI}]", "uri", "a.bin", "byteLength", size, "uri",
                                  "b.bin", "byteLength", size));
    json_t *views = json_object_get(root, "bufferViews");
    json_int_t whole = (json_int_t)json_array_size(views);
    json_array_append_new(views, json_pack("{sisI}", "buffer", 1, "byteLength", size));
    size_t index;
    json_array_foreach(json_object_get(root, "accessors"), index, accessor)
    {
        if (index % 2 == 0)
            continue;
        json_object_set(accessor, "byteOffset",
                        json_object_get(json_array_get(views, index), "byteOffset"));
        json_object_set_new(accessor, "bufferView", json_integer(whole));
    }
    assert_int_equal(json_dump_file(root, FOLDER "model.gltf", 0), 0);
    json_decref(root);
    free(glb.data);
}

static void the_bytes_depend_on_the_scene_alone(void **state)
{
    (void)state;
    save_sample_in_files();
    cook_with((culet_model_desc){.threads = 1}, SAMPLE_SIZES);
    file_bytes first = read_file(COOKED_PATH);
    for (uint32_t i = 0; i < 8; i++) {
        import_save_sizes sizes = SAMPLE_SIZES;
        sizes.at_once = i & 1 ? 1 : 1 << 20;
        cook_with((culet_model_desc){.path = i & 2 ? FOLDER "model.gltf" : MODEL_PATH,
                                     .threads = i & 4 ? 5 : 1,
                                     .skip_levels = i == 1,
                                     .skip_images = i == 2},
                  sizes);
        assert_holds(COOKED_PATH, first.data, first.size);
    }
    free(first.data);
}

// ---- Which meshes stream ------------------------------------------------------------------------

// Each mesh has a letter in `expected`: S if it streams.
static void assert_streams(import_save_sizes sizes, const char *expected)
{
    cook_with((culet_model_desc){0}, sizes);
    culet_model *source = load_path(MODEL_PATH), *cooked = load_path(COOKED_PATH);
    char found[16] = "";
    culet_model_primitive primitive;
    for (uint32_t i = 0; culet_model_get_primitive(cooked, i, 0, &primitive); i++)
        found[i] = primitive.geometry->hierarchy ? 'S' : '-';
    assert_string_equal(found, expected);
    assert_same_model(source, cooked, false);
    culet_model_destroy(source);
    culet_model_destroy(cooked);
}

// A node for each mesh, and then one more for mesh 2.
static fixture grids(uint32_t count, const uint32_t *widths)
{
    fixture file = fixture_triangle();
    json_t *meshes = json_array(), *nodes = json_array();
    for (int i = 0; i < (int)count; i++) {
        add_grid(&file, widths[i], 10, false);
        json_array_append_new(meshes,
                              json_pack("{s[{s{si}sisi}]}", "primitives", "attributes", "POSITION",
                                        1 + 2 * i, "indices", 2 + 2 * i, "material", i));
        json_array_append_new(nodes, json_pack("{si}", "mesh", i));
    }
    json_array_append_new(nodes, json_pack("{si}", "mesh", 2));
    json_object_set_new(file.json, "meshes", meshes);
    json_object_set_new(file.json, "nodes", nodes);
    json_object_del(file.json, "scenes");
    return file;
}

static void chains_go_to_the_most_instanced_meshes_first(void **state)
{
    (void)state;
    fixture file = grids(5, (uint32_t[]){20, 20, 20, 12, 40});
    fixture_merge(&file, "{'materials': [{}, {}, {}, {}, {}]}");
    fixture_save(&file);
    assert_streams((import_save_sizes){800, 1200, 1}, "----S");
    assert_streams((import_save_sizes){800, 1199, 1}, "-S--S");
    assert_streams((import_save_sizes){800, 400, 1}, "SS--S");
    assert_streams((import_save_sizes){800, 0, 1}, "SSS-S");
}

static void many_instances_keep_a_chain_to_a_larger_size(void **state)
{
    (void)state;
    fixture file = grids(3, (uint32_t[]){20, 20, 40});
    fixture_merge(&file, "{'materials': [{}, {}, {}]}");
    json_t *nodes = json_object_get(file.json, "nodes");
    const int instances[] = {1024, 1023, 1024};
    for (int mesh = 0; mesh < 3; mesh++)
        for (int i = mesh == 2 ? 2 : 1; i < instances[mesh]; i++)
            json_array_append_new(nodes, json_pack("{si}", "mesh", mesh));
    fixture_save(&file);
    assert_streams((import_save_sizes){100, 1200, 1}, "-SS");
    assert_streams((import_save_sizes){100, 399, 1}, "SSS");
}

static void what_is_seen_through_or_deformed_stays_whole(void **state)
{
    (void)state;
    fixture file = grids(7, (uint32_t[]){5, 5, 5, 5, 5, 5, 5});
    fixture_merge(&file,
                  "{'materials': [{'alphaMode': 'MASK'}, {'alphaMode': 'BLEND'},"
                  " {'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}}},"
                  " {}, {}, {}, {}]}");
    FLOATS(&file, "SCALAR", 0, 1);
    fixture_pointer(&file, "/materials/3/extensions/KHR_materials_transmission/transmissionFactor",
                    15, 15);
    fixture_pointer(&file, "/materials/4/pbrMetallicRoughness/roughnessFactor", 15, 15);
    json_t *meshes = json_object_get(file.json, "meshes");
    for (size_t i = 5; i < 7; i++) {
        json_t *mesh = json_array_get(meshes, i);
        json_object_set_new(json_array_get(json_object_get(mesh, "primitives"), 0), "targets",
                            json_pack("[{si}]", "POSITION", 1));
        json_object_set_new(mesh, "weights", json_pack("[i]", i == 5));
    }
    fixture_save(&file);
    assert_streams((import_save_sizes){1, 0, 1}, "S---S-S");
}

// Loading refuses this from its counts. Cooking goes on to find that its data is not there.
static void only_each_mesh_has_a_limit(void **state)
{
    (void)state;
    fixture file = fixture_triangle();
    fixture_merge(&file,
                  "{'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 200000000, "
                  "'bufferView': 0},"
                  "  {'componentType': 5126, 'type': 'VEC3', 'count': 200000000, 'bufferView': 0}],"
                  " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}},"
                  "  {'attributes': {'POSITION': 1}}]}]}");
    fixture_refuse(&file, CULET_ERROR_LIMIT, "vertices");
    refuse(MODEL_PATH, COOKED_PATH, CULET_ERROR_FORMAT, "accessors[0]: its 200000000 elements end");
}

// ---- Progress -----------------------------------------------------------------------------------

typedef struct progress_log {
    size_t done, total, steps;
} progress_log;

static void note_cooking(void *user, const char *stage, size_t done, size_t total)
{
    progress_log *log = user;
    if (strcmp(stage, "cooking") != 0)
        return;
    assert_true(log->total == 0 ? done == 0 : total == log->total && done >= log->done);
    *log = (progress_log){done, total, log->steps + (done > log->done)};
}

static void progress_counts_the_triangles_of_all_batches(void **state)
{
    (void)state;
    fixture file = grids(3, (uint32_t[]){10, 20, 30});
    fixture_merge(&file, "{'materials': [{}, {}, {}]}");
    fixture_save(&file);
    progress_log log = {0};
    cook_with((culet_model_desc){.threads = 2, .progress = {note_cooking, &log}},
              (import_save_sizes){500, 0, 1});
    assert_true(log.done == 1200 && log.total == 1200 && log.steps >= 3);
}

// ---- Failures -----------------------------------------------------------------------------------

static void the_source_is_never_overwritten(void **state)
{
    (void)state;
    save_sample_in_files();
    file_bytes before = read_file(FOLDER "b.bin");
    refuse(MODEL_PATH, FOLDER "../writing/model.glb", CULET_ERROR_ARGUMENT, "source's own files");
    refuse(FOLDER "model.gltf", FOLDER "b.bin", CULET_ERROR_ARGUMENT, "source's own files");
    assert_holds(FOLDER "b.bin", before.data, before.size);
    assert_false(exists(FOLDER "b.bin.part"));
    culet_model_destroy(load_path(MODEL_PATH));
    free(before.data);
}

static void a_failure_names_its_cause_and_leaves_the_old_file(void **state)
{
    (void)state;
    save_sample_in_files();
    write_file(COOKED_PATH, "old", 3);
    refuse(MODEL_PATH, NULL, CULET_ERROR_ARGUMENT, "needs the paths");
    refuse(GOLDEN, COOKED_PATH, CULET_ERROR_ARGUMENT, "is cooked already");
    refuse(FOLDER "absent.glb", COOKED_PATH, CULET_ERROR_FILE, "absent.glb: ");
    refuse(MODEL_PATH, FOLDER "absent/a.culet", CULET_ERROR_FILE, "a.culet: cannot be written: ");
    refuse(MODEL_PATH, FOLDER ".", CULET_ERROR_FILE, "is a folder");

    // Positions are read only once their batch is.
    file_bytes data = read_file(FOLDER "b.bin");
    memset(data.data + 360, 0xFF, 4);
    write_file(FOLDER "b.bin", data.data, data.size);
    refuse(FOLDER "model.gltf", COOKED_PATH, CULET_ERROR_FORMAT, "of accessors[1] is NaN");
    free(data.data);
    assert_holds(COOKED_PATH, "old", 3);
    assert_false(exists(COOKED_PATH ".part"));
}

static void the_draft_of_another_is_left_alone(void **state)
{
    (void)state;
    save_sample();
    write_file(COOKED_PATH ".part", "other", 5);
    cook_with((culet_model_desc){0}, SAMPLE_SIZES);
    assert_holds(COOKED_PATH ".part", "other", 5);
    assert_false(exists(COOKED_PATH ".2.part"));
    assert_int_equal(remove(COOKED_PATH ".part"), 0);
}

#ifndef _WIN32

static void a_full_disk_is_reported(void **state)
{
    (void)state;
    save_sample();
    assert_int_equal(culet_model_cook(&(culet_model_desc){.path = MODEL_PATH}, COOKED_PATH),
                     CULET_OK);
    file_bytes before = read_file(COOKED_PATH);
    struct rlimit usual;
    assert_true(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    const size_t rooms[] = {10, before.size / 2, before.size - 1};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        culet_error error;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){rooms[i], usual.rlim_max});
        culet_result result =
            culet_model_cook(&(culet_model_desc){.path = MODEL_PATH, .error = &error}, COOKED_PATH);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_int_equal(result, CULET_ERROR_FILE);
        assert_non_null(strstr(error.message, COOKED_PATH ": cannot be written: "));
        assert_holds(COOKED_PATH, before.data, before.size);
        assert_false(exists(COOKED_PATH ".part"));
    }
    free(before.data);
}

static void a_link_is_followed_and_a_pipe_is_refused(void **state)
{
    (void)state;
    save_sample();
    remove(FOLDER "link");
    remove(FOLDER "pipe");
    write_file(COOKED_PATH, "old", 3);
    assert_true(symlink(COOKED_PATH, FOLDER "link") == 0 && mkfifo(FOLDER "pipe", 0600) == 0);
    refuse(MODEL_PATH, FOLDER "pipe", CULET_ERROR_FILE, "is not a regular file");
    assert_int_equal(culet_model_cook(&(culet_model_desc){.path = MODEL_PATH}, FOLDER "link"),
                     CULET_OK);
    assert_true(import_is_link(FOLDER "link"));
    culet_model_destroy(load_path(COOKED_PATH));
}

#endif

int main(void)
{
    remove(COOKED_PATH ".part"); // of a run that failed
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_depend_on_the_scene_alone),
        cmocka_unit_test(chains_go_to_the_most_instanced_meshes_first),
        cmocka_unit_test(many_instances_keep_a_chain_to_a_larger_size),
        cmocka_unit_test(what_is_seen_through_or_deformed_stays_whole),
        cmocka_unit_test(only_each_mesh_has_a_limit),
        cmocka_unit_test(progress_counts_the_triangles_of_all_batches),
        cmocka_unit_test(the_source_is_never_overwritten),
        cmocka_unit_test(a_failure_names_its_cause_and_leaves_the_old_file),
        cmocka_unit_test(the_draft_of_another_is_left_alone),
#ifndef _WIN32
        cmocka_unit_test(a_full_disk_is_reported),
        cmocka_unit_test(a_link_is_followed_and_a_pipe_is_refused),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
