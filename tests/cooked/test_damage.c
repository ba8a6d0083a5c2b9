// A cooked file that is cut off, corrupt or newer is refused with its cause.
#include "sample.h"

#include "cooked/block.h"
#include "dice.h"

#include <stdlib.h>
#include <string.h>

// A name that assimp would take.
#define PATH FOLDER "damaged.obj"

static void store(uint8_t *bytes, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static void seal_header(uint8_t *bytes)
{
    store(bytes + COOKED_HEADER_SIZE - 4, cooked_checksum(bytes, COOKED_HEADER_SIZE - 4), 4);
}

static const culet_hierarchy *ground_of(const culet_model *model)
{
    culet_model_primitive primitive;
    assert_true(culet_model_get_primitive(model, 0, 0, &primitive));
    return primitive.geometry->hierarchy;
}

static culet_result try_page(const culet_hierarchy *from, uint32_t index, culet_error *error)
{
    static float vertices[3][3 * CULET_PAGE_VERTICES];
    static uint32_t indices[3 * CULET_PAGE_TRIANGLES];
    culet_page page = {.positions = vertices[0],
                       .normals = vertices[1],
                       .uvs[0] = vertices[2],
                       .indices = indices};
    return from->read(from->user, index, &page, error);
}

// Loads it and reads all of its pages.
static culet_result try_file(culet_error *error)
{
    culet_model *model;
    culet_model_desc desc = {.path = PATH, .error = error, .threads = 1};
    culet_result result = culet_model_load(&desc, &model);
    for (uint32_t i = 0; result == CULET_OK && i < ground_of(model)->page_count; i++)
        result = try_page(ground_of(model), i, error);
    culet_model_destroy(model);
    return result;
}

static void a_file_of_another_length_is_refused(void **state)
{
    (void)state;
    file_bytes file = read_file(GOLDEN);
    for (size_t size = COOKED_MAGIC_SIZE; size < file.size; size += size < 64 ? 1 : 997) {
        write_file(PATH, file.data, size);
        refuse_path(PATH, CULET_ERROR_FORMAT, "is cut off");
    }
    file.data[file.size] = 0;
    write_file(PATH, file.data, file.size + 1);
    refuse_path(PATH, CULET_ERROR_FORMAT, "is too long");
    free(file.data);
}

static void any_changed_bit_is_found(void **state)
{
    (void)state;
    file_bytes file = read_file(GOLDEN);
    culet_error error;
    write_file(PATH, file.data, file.size);
    assert_int_equal(try_file(&error), CULET_OK);

    const char *const places[] = {"the header",
                                  "the tables",
                                  "geometry 0",
                                  "geometry 4",
                                  "image 0",
                                  "image 1",
                                  "mesh \"Ground\", page 0"};
    bool is_named[COUNT_OF(places)] = {0};
    dice d = {1};
    for (size_t at = COOKED_MAGIC_SIZE; at < file.size; at += 1 + below(&d, 8)) {
        uint8_t bit = (uint8_t)(1 << below(&d, 8));
        file.data[at] ^= bit;
        write_file(PATH, file.data, file.size);
        file.data[at] ^= bit;
        assert_int_equal(try_file(&error), CULET_ERROR_FORMAT);
        assert_true(strstr(error.message, PATH) && strstr(error.message, "is corrupt"));
        for (size_t i = 0; i < COUNT_OF(places); i++)
            is_named[i] |= strstr(error.message, places[i]) != NULL;
    }
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_true(is_named[i]);
    free(file.data);
}

static void a_newer_file_is_refused(void **state)
{
    (void)state;
    file_bytes file = read_file(GOLDEN);
    store(file.data + COOKED_MAGIC_SIZE, COOKED_VERSION + 1, 4);
    seal_header(file.data);
    write_file(PATH, file.data, file.size);
    refuse_path(PATH, CULET_ERROR_FORMAT, "version 2, and this Culet reads version 1");
    free(file.data);
}

static void a_size_takes_no_memory_that_the_file_cannot_fill(void **state)
{
    (void)state;
    enum { STORED_AT = 28, SIZE_AT = 36 };
    const struct {
        size_t at;
        const char *cause;
    } cases[] = {{STORED_AT, "do not fit in the file"}, {SIZE_AT, "an impossible size"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        file_bytes file = read_file(GOLDEN);
        store(file.data + cases[i].at, UINT64_C(1) << 40, 8);
        seal_header(file.data);
        write_file(PATH, file.data, file.size);
        refuse_path(PATH, CULET_ERROR_FORMAT, cases[i].cause);
        free(file.data);
    }
}

static void a_file_that_shrinks_while_it_is_open_fails_its_pages(void **state)
{
    (void)state;
    file_bytes file = read_file(GOLDEN);
    write_file(PATH, file.data, file.size);
    free(file.data);
    culet_model *model = load_path(PATH);
    FILE *stream = fopen(PATH, "wb");
    assert_true(stream && fclose(stream) == 0);
    culet_error error;
    assert_int_equal(try_page(ground_of(model), 1, &error), CULET_ERROR_FILE);
    assert_string_equal(error.message,
                        PATH ": mesh \"Ground\", page 1: became shorter while it was read");
    culet_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_another_length_is_refused),
        cmocka_unit_test(any_changed_bit_is_found),
        cmocka_unit_test(a_newer_file_is_refused),
        cmocka_unit_test(a_size_takes_no_memory_that_the_file_cannot_fill),
        cmocka_unit_test(a_file_that_shrinks_while_it_is_open_fails_its_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
