// Files that are broken, of another kind, or past a limit.
#include "fixture.h"
#include "samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *text;
} samples[] = {{"a.obj", sample_obj}, {"a.stl", sample_stl},     {"a.ply", sample_ply},
               {"a.fbx", sample_fbx}, {"a.dae", sample_collada}, {"a.ifc", sample_ifc},
               {"a.3mf", sample_3mf}};

static void refuse_3mf(const char *model, culet_result code, const char *message)
{
    write_3mf("a.3mf", model, NULL);
    refuse_with("a.3mf", (culet_model_desc){0}, code, message);
}

static void only_the_extension_chooses_the_format(void **state)
{
    (void)state;
    static const char gltf[] = "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{}]}";
    static const char off[] = "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n";
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        refuse_text(samples[i].name, "", CULET_ERROR_FILE, "is empty");
        refuse_text(samples[i].name, "version https://git-lfs.github.com/spec/v1\n",
                    CULET_ERROR_FILE, "Git LFS");
        refuse_text(samples[i].name, gltf, CULET_ERROR_FORMAT, "");
        refuse_text(samples[i].name, off, CULET_ERROR_FORMAT, "");
        for (size_t k = 0; k < COUNT_OF(samples); k++)
            if (k != i)
                refuse_text(samples[i].name, samples[k].text, CULET_ERROR_FORMAT, "");
    }
    refuse_text("a.off", off, CULET_ERROR_FORMAT, "is not a glTF file");
    refuse_with("absent.stl", (culet_model_desc){0}, CULET_ERROR_FILE, "No such file");
}

static void each_fault_is_named(void **state)
{
    (void)state;
    const culet_result format = CULET_ERROR_FORMAT;
    refuse_text("a.obj", replaced(sample_obj, "f 1", "f 9"), format, "out of range");
    refuse_text("a.obj", replaced(sample_obj, "v 1", "v 1e99"), format, "not finite");
    refuse_text("a.obj", "\xFF\xFEv", format, "UTF-16");
    refuse_text("a.ply", replaced(sample_ply, "3 0 1 2", "4 0 1 2 77"), format,
                "face 0 uses vertex 77, but there are 3");
    refuse_text("a.ply", replaced(sample_ply, "float y", "half y"), format, "\"y\"");
    refuse_text("a.ifc", replaced(sample_ifc, "IFC2X3", "IFC4"), format, "its schema is IFC4;");
    refuse_text("a.dae",
                replaced(sample_collada, "<instance_g", "<scale>1e39 1 1</scale><instance_g"),
                format, "Door & frame");
    refuse_text("a.dae", replaced(sample_collada, "<p>0 1", "<p>0 ?"), format, "list of indices");
    refuse_3mf(replaced(sample_3mf, "v3='2'", "v3='3'"), format, "uses vertex 3");
    refuse_3mf(replaced(sample_3mf, "v3='2'", "v3='3' pid='5' p1='0'"), format, "v3=\"3\"");
    refuse_3mf(replaced(sample_3mf, "v3='2'", "v3='2' pid='5' p1='1'"), format, "p1=\"1\"");
    refuse_3mf(replaced(sample_3mf, "pindex='0'", "pindex='7'"), format, "pindex=\"7\"");
}

static void cycles_are_refused(void **state)
{
    (void)state;
    refuse_text(
        "a.dae",
        replaced(sample_collada, "</node>", "<node><instance_node url='#n'/></node></node>"),
        CULET_ERROR_FORMAT, "cycle");
    refuse_3mf(replaced(sample_3mf, "</mesh>",
                        "</mesh><components><component objectid='1'/></components>"),
               CULET_ERROR_FORMAT, "cycle");
}

static void counts_that_cost_nothing_take_no_memory(void **state)
{
    (void)state;
    refuse_text("a.ply", replaced(sample_ply, "vertex 3", "vertex 2000000000"), CULET_ERROR_FORMAT,
                "of 2000000000");
    refuse_text("a.ply", replaced(sample_ply, "3 0 1 2", "2000000000 0 1 2"), CULET_ERROR_FORMAT,
                "face 0 of 1");

    refuse_text("a.dae", replaced(sample_collada, "count='9'", "count='2000000000'"),
                CULET_ERROR_FORMAT, "<float_array> counts more");

    // One record, with an array of 2^28 doubles that are packed into no bytes.
    uint8_t fbx[80] = "Kaydara FBX Binary  ";
    const uint8_t record[] = {53, 0, 0, 0, 1, 0, 0, 0, 13, 0, 0, 0, 0, 'd', 0, 0, 0, 0x10, 1};
    memcpy(fbx + 27, record, sizeof record);
    write_bytes("a.fbx", fbx, sizeof fbx);
    refuse_with("a.fbx", (culet_model_desc){0}, CULET_ERROR_LIMIT, "times the bytes read");

    // Each node holds the one before it twice.
    char nodes[4096] = "<library_nodes><node id='n0'/>";
    for (int i = 1; i <= 24; i++)
        snprintf(nodes + strlen(nodes), 128,
                 "<node id='n%d'><instance_node url='#n%d'/><instance_node url='#n%d'/></node>", i,
                 i - 1, i - 1);
    const char *text = replaced(sample_collada, "</node>", "<instance_node url='#n24'/></node>");
    snprintf(nodes + strlen(nodes), 128, "</library_nodes><scene>");
    refuse_text("a.dae", replaced(text, "<scene>", nodes), CULET_ERROR_LIMIT, "the limit is");

    // The directory says that the first part has 2 GiB.
    write_3mf("a.3mf", sample_3mf, NULL);
    uint8_t archive[2048];
    FILE *file = fopen(MODELS "a.3mf", "rb");
    assert_non_null(file);
    size_t size = fread(archive, 1, sizeof archive, file);
    fclose(file);
    archive[(archive[size - 6] | archive[size - 5] << 8) + 27] = 0x80;
    write_bytes("a.3mf", archive, size);
    refuse_with("a.3mf", (culet_model_desc){0}, CULET_ERROR_LIMIT, "times the bytes read");
    write_bytes("a.3mf", archive, size - 30);
    refuse_with("a.3mf", (culet_model_desc){0}, CULET_ERROR_FORMAT, "cut off");
}

static void deep_trees_and_large_polygons_are_refused(void **state)
{
    (void)state;
    enum { COUNT = 40000 };
    FILE *file = fopen(MODELS "a.dae", "w");
    assert_non_null(file);
    for (int i = 0; i < 2 * COUNT; i++)
        fputs(i < COUNT ? "<node>" : "</node>", file);
    fclose(file);
    refuse_with("a.dae", (culet_model_desc){0}, CULET_ERROR_LIMIT, "levels of nodes");

    char braces[1000] = "";
    memset(braces, '{', sizeof braces - 1);
    refuse_text("a.fbx", braces, CULET_ERROR_LIMIT, "levels of records");

    file = fopen(MODELS "a.obj", "w");
    assert_non_null(file);
    fputs("v 0 0 0\nf", file);
    for (int i = 0; i < COUNT; i++)
        fputs(" 1", file);
    fclose(file);
    refuse_with("a.obj", (culet_model_desc){0}, CULET_ERROR_LIMIT, "40000 corners");
}

// OBJ has no end by which to tell, and the last line of the others may be only a mark.
static void a_file_that_is_cut_off_is_refused(void **state)
{
    (void)state;
    for (size_t i = 1; i < COUNT_OF(samples) - 1; i++) {
        size_t length = strlen(samples[i].text);
        for (size_t size = 1; size < length - 16; size += 1 + length / 64) {
            write_bytes(samples[i].name, samples[i].text, size);
            refuse_with(samples[i].name, (culet_model_desc){0}, CULET_ERROR_FORMAT, "");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_extension_chooses_the_format),
        cmocka_unit_test(each_fault_is_named),
        cmocka_unit_test(cycles_are_refused),
        cmocka_unit_test(counts_that_cost_nothing_take_no_memory),
        cmocka_unit_test(deep_trees_and_large_polygons_are_refused),
        cmocka_unit_test(a_file_that_is_cut_off_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
