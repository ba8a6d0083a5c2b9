#include "output/frame_name.h"
#include "output/json_file.h"
#include "output/picture_file.h"
#include "output/staged_files.h"
#include "output/stats_file.h"
#include "platform.h"

#include <cmocka.h>
#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static uint32_t pixels[] = {0xff0000ff, 0xff00ff00, 0xffff0000, 0, 0x80402010, 0xffffffff};
static char bytes[4096];

static size_t write_to_bytes(file_writer *write, const void *content)
{
    FILE *stream = tmpfile();
    assert_non_null(stream);
    assert_true(write(stream, content));
    assert_int_equal(fseek(stream, 0, SEEK_SET), 0);
    size_t size = fread(bytes, 1, sizeof bytes, stream);
    fclose(stream);
    return size;
}

static void assert_file_holds(const char *path, const char *text)
{
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    char held[sizeof bytes];
    held[fread(held, 1, sizeof held - 1, stream)] = '\0';
    fclose(stream);
    assert_string_equal(held, text);
}

static void png_holds_the_pixels(void **state)
{
    (void)state;
    size_t size = write_to_bytes(write_png, &(picture){CULET_RGBA8, 3, 2, pixels});
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, bytes, size));
    assert_true(image.width == 3 && image.height == 2 && image.format == PNG_FORMAT_RGBA);
    uint32_t decoded[6];
    assert_true(png_image_finish_read(&image, NULL, decoded, 0, NULL));
    assert_memory_equal(decoded, pixels, sizeof pixels);
}

static void npy_has_an_aligned_header_and_the_values(void **state)
{
    (void)state;
    static const char start[] =
        "\x93NUMPY\1\0\x76\0{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), } ";
    assert_int_equal(write_to_bytes(write_npy, &(picture){CULET_DEPTH, 3, 2, pixels}),
                     128 + sizeof pixels);
    assert_memory_equal(bytes, start, sizeof start - 1);
    assert_int_equal(bytes[127], '\n');
    assert_memory_equal(bytes + 128, pixels, sizeof pixels);

    write_to_bytes(write_npy, &(picture){CULET_IDS, 3, 2, pixels});
    assert_memory_equal(bytes + 10, "{'descr': '<u4'", 15);
}

static void stats_keep_wide_counts_and_odd_names(void **state)
{
    (void)state;
    culet_stats stats = {
        .counts.post_occluded = UINT32_MAX,
        .triangles = 1ULL << 40,
        .pass_count = 3,
        .passes = {{"hzb", 0.5}, {"main", 2}, {"hzb", 0.25}},
    };
    stats_file file;
    culet_error error;
    const culet_device_info used = {.name = "a \"GPU\"\n", .raster = CULET_RASTER_COMPUTE};
    assert_int_equal(stats_file_open(&file, frame_name("%d.json", 7), &used, &error), CULET_OK);
    assert_int_equal(stats_file_add(&file, stats_entry(7, &stats, json_array()), &error), CULET_OK);
    assert_int_equal(stats_file_close(&file, &error), CULET_OK);
    assert_int_equal(staged_files_commit(&error), CULET_OK);

    const char *device;
    json_int_t frame, occluded, triangles;
    double hzb;
    json_t *document = json_load_file("7.json", 0, NULL);
    assert_int_equal(json_unpack(document, "{s:s, s:[{s:I, s:I, s:I, s:{s:f}, s:n}!]}", "device",
                                 &device, "frames", "frame", &frame, "post_occluded", &occluded,
                                 "triangles", &triangles, "gpu_ms", "hzb", &hzb, "history_reset"),
                     0);
    assert_string_equal(device, "a \"GPU\"\n");
    assert_string_equal(json_string_value(json_object_get(document, "raster")), "compute");
    assert_true(frame == 7 && occluded == UINT32_MAX && triangles == 1LL << 40 && hzb == 0.75);
    memset(bytes, 0, sizeof bytes);
    assert_true(write_to_bytes(write_json, document) < sizeof bytes);
    assert_file_holds("7.json", bytes); // laid out as if it had been written whole
    remove("7.json");
    json_decref(document);
}

static bool write_text(FILE *stream, const void *text)
{
    return fputs(text, stream) >= 0;
}

static bool run_out_of_space(FILE *stream, const void *text)
{
    write_text(stream, text);
    errno = ENOSPC;
    return false;
}

static void a_file_changes_only_on_commit(void **state)
{
    (void)state;
    const char *path = "staged.txt";
    culet_error error;
    remove(path);
    assert_int_equal(staged_files_check(path, &error), CULET_OK);
    assert_int_equal(staged_files_add(path, write_text, "old", &error), CULET_OK);
    assert_int_equal(platform_path_kind(path), PATH_MISSING);
    assert_int_equal(staged_files_commit(&error), CULET_OK);
    assert_file_holds(path, "old");

    assert_int_equal(staged_files_add(path, write_text, "discarded", &error), CULET_OK);
    staged_files_discard();
    assert_int_equal(staged_files_add(path, run_out_of_space, "half", &error), CULET_ERROR_FILE);
    assert_non_null(strstr(error.message, path));
    assert_non_null(strstr(error.message, strerror(ENOSPC)));
    assert_int_equal(staged_files_commit(&error), CULET_OK);
    assert_file_holds(path, "old");
    remove(path);
}

// ---- Renames that fail --------------------------------------------------------------------------

static int renames_until_failure;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker dictates these names.
__typeof__(platform_replace_file) __real_platform_replace_file, __wrap_platform_replace_file;

bool __wrap_platform_replace_file(const char *source, const char *target)
{
    if (--renames_until_failure != 0)
        return __real_platform_replace_file(source, target);
    errno = EIO;
    return false;
}
// NOLINTEND(bugprone-reserved-identifier)

static void whichever_rename_fails_no_file_changes(void **state)
{
    (void)state;
    static const char *const paths[] = {"kept-0.txt", "fresh-1.txt", "kept-2.txt", "fresh-3.txt",
                                        "kept-4.txt"};
    enum { PATHS = sizeof paths / sizeof *paths };
    culet_error error;
    for (int i = 0; i < PATHS; i += 2)
        assert_int_equal(staged_files_add(paths[i], write_text, "old", &error), CULET_OK);
    assert_int_equal(staged_files_commit(&error), CULET_OK);

    int failures = 0;
    for (;; failures++) {
        for (int i = 0; i < PATHS; i++)
            assert_int_equal(staged_files_add(paths[i], write_text, "new", &error), CULET_OK);
        renames_until_failure = failures + 1;
        if (staged_files_commit(&error) == CULET_OK)
            break;
        assert_non_null(strstr(error.message, strerror(EIO)));
        for (int i = 0; i < PATHS; i += 2)
            assert_file_holds(paths[i], "old");
        for (int i = 1; i < PATHS; i += 2)
            assert_int_equal(platform_path_kind(paths[i]), PATH_MISSING);
    }
    renames_until_failure = 0;
    assert_true(failures >= PATHS);
    for (int i = 0; i < PATHS; i++) {
        assert_file_holds(paths[i], "new");
        remove(paths[i]);
    }
}

static void a_new_file_leaves_a_staged_name_alone(void **state)
{
    (void)state;
    culet_error error;
    char *name;
    assert_int_equal(staged_files_add("./new-1.txt", write_text, "staged", &error), CULET_OK);
    assert_int_equal(write_new_file("new-%d.txt", write_text, "new", &name, &error), CULET_OK);
    assert_int_equal(staged_files_commit(&error), CULET_OK);
    assert_file_holds("new-1.txt", "staged");
    assert_file_holds(name, "new");
    remove("new-1.txt");
    remove(name);
    free(name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_holds_the_pixels),
        cmocka_unit_test(npy_has_an_aligned_header_and_the_values),
        cmocka_unit_test(stats_keep_wide_counts_and_odd_names),
        cmocka_unit_test(a_file_changes_only_on_commit),
        cmocka_unit_test(whichever_rename_fails_no_file_changes),
        cmocka_unit_test(a_new_file_leaves_a_staged_name_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
