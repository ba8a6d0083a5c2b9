#include "fixture.h"

#include "compare.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static char *with_double_quotes(const char *text)
{
    char *copy = malloc(strlen(text) + 1);
    assert_non_null(copy);
    for (char *at = memcpy(copy, text, strlen(text) + 1); (at = strchr(at, '\''));)
        *at = '"';
    return copy;
}

static void merge(json_t *object, const char *members)
{
    char *text = with_double_quotes(members);
    json_error_t error;
    json_t *patch = json_loads(text, 0, &error);
    if (!patch)
        fail_msg("%s: %s", members, error.text);
    assert_int_equal(json_object_update_recursive(object, patch), 0);
    json_decref(patch);
    free(text);
}

void fixture_merge(fixture *file, const char *members)
{
    merge(file->json, members);
}

fixture fixture_triangle(void)
{
    fixture file = {.json = json_object()};
    fixture_merge(&file, "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}],"
                         " 'nodes': [{'mesh': 0}], 'accessors': [], 'bufferViews': [],"
                         " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]}");
    FLOATS(&file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return file;
}

void fixture_view(fixture *file, const void *data, size_t size)
{
    assert_true(file->size + size <= sizeof file->data);
    memcpy(file->data + file->size, data, size);
    json_array_append_new(
        json_object_get(file->json, "bufferViews"),
        json_pack("{sisisi}", "buffer", 0, "byteOffset", (int)file->size, "byteLength", (int)size));
    file->size += (size + 3) / 4 * 4;
    json_object_set_new(file->json, "buffers", json_pack("[{si}]", "byteLength", (int)file->size));
}

void fixture_accessor(fixture *file, const void *data, size_t size, const char *members)
{
    size_t view = json_array_size(json_object_get(file->json, "bufferViews"));
    fixture_view(file, data, size);
    json_t *accessor = json_pack("{si}", "bufferView", (int)view);
    merge(accessor, members);
    json_array_append_new(json_object_get(file->json, "accessors"), accessor);
}

void fixture_floats(fixture *file, const char *type, const float *values, size_t count)
{
    size_t width = strcmp(type, "SCALAR") == 0 ? 1 : (size_t)(type[3] - '0');
    width *= type[0] == 'M' ? width : 1;
    char members[96];
    snprintf(members, sizeof members, "{'componentType': 5126, 'type': '%s', 'count': %zu}", type,
             count / width);
    fixture_accessor(file, values, count * sizeof *values, members);
}

// Returns the index of the new item.
static int append(json_t *owner, const char *key, json_t *item)
{
    if (!json_object_get(owner, key))
        json_object_set_new(owner, key, json_array());
    json_array_append_new(json_object_get(owner, key), item);
    return (int)json_array_size(json_object_get(owner, key)) - 1;
}

void fixture_png(fixture *file, uint32_t width, uint32_t height, const uint8_t *rgba)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    uint8_t bytes[512];
    png_alloc_size_t size = sizeof bytes;
    assert_true(png_image_write_to_memory(&image, bytes, &size, 0, rgba, 0, NULL));
    int view = (int)json_array_size(json_object_get(file->json, "bufferViews"));
    fixture_view(file, bytes, size);
    int source = append(file->json, "images", json_pack("{si}", "bufferView", view));
    append(file->json, "textures", json_pack("{si}", "source", source));
}

void fixture_pointer(fixture *file, const char *pointer, int times, int values)
{
    if (!json_object_get(file->json, "animations"))
        fixture_merge(file, "{'animations': [{}]}");
    json_t *clip = json_array_get(json_object_get(file->json, "animations"), 0);
    int sampler = append(clip, "samplers", json_pack("{sisi}", "input", times, "output", values));
    append(clip, "channels",
           json_pack("{si s{ss s{s{ss}}}}", "sampler", sampler, "target", "path", "pointer",
                     "extensions", "KHR_animation_pointer", "pointer", pointer));
}

size_t fixture_encode(const fixture *file, uint8_t *bytes, size_t capacity)
{
    size_t text_size = json_dumpb(file->json, (char *)bytes + 20, capacity - 20, JSON_COMPACT);
    assert_true(32 + text_size + file->size <= capacity);
    while (text_size % 4)
        bytes[20 + text_size++] = ' ';
    size_t size = 28 + text_size + file->size;
    memcpy(bytes, (uint32_t[]){0x46546C67, 2, (uint32_t)size, (uint32_t)text_size, 0x4E4F534A}, 20);
    memcpy(bytes + 20 + text_size, (uint32_t[]){(uint32_t)file->size, 0x004E4942}, 8);
    memcpy(bytes + 28 + text_size, file->data, file->size);
    return size;
}

// The fuzzer starts from the tests' files.
static void keep_as_seed(const uint8_t *bytes, size_t size)
{
    static int count;
    const char *prefix = getenv("CULET_SEED_PREFIX");
    char path[4096];
    if (prefix && snprintf(path, sizeof path, "%s%d.glb", prefix, count++) < (int)sizeof path)
        write_file(path, bytes, size);
}

void fixture_save(fixture *file)
{
    static uint8_t bytes[1 << 23];
    size_t size = fixture_encode(file, bytes, sizeof bytes);
    write_file(MODEL_PATH, bytes, size);
    keep_as_seed(bytes, size);
    json_decref(file->json);
}

culet_model *fixture_load(fixture *file)
{
    fixture_save(file);
    assert_round_trip((culet_model_desc){.path = MODEL_PATH}, FOLDER "model.culet");
    return load_path(MODEL_PATH);
}

void fixture_refuse(fixture *file, culet_result code, const char *message)
{
    fixture_save(file);
    refuse_path(MODEL_PATH, code, message);
    assert_int_not_equal(
        culet_model_cook(&(culet_model_desc){.path = MODEL_PATH}, FOLDER "model.culet"), CULET_OK);
}

void write_file(const char *path, const void *bytes, size_t size)
{
    // Some file systems flush a file that is overwritten, which is slow.
    remove(path);
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

void write_json(const char *path, const char *text)
{
    char *json = with_double_quotes(text);
    write_file(path, json, strlen(json));
    free(json);
}

culet_model *load_path(const char *path)
{
    culet_model *model;
    culet_error error;
    if (culet_model_load(&(culet_model_desc){.path = path, .error = &error}, &model) != CULET_OK)
        fail_msg("%s", error.message);
    return model;
}

void refuse_path(const char *path, culet_result code, const char *message)
{
    culet_model *model;
    culet_error error = {0};
    culet_result result =
        culet_model_load(&(culet_model_desc){.path = path, .error = &error}, &model);
    if (!strstr(error.message, message))
        fail_msg("expected \"%s\" in \"%s\"", message, error.message);
    assert_memory_equal(error.message, path, strlen(path));
    assert_int_equal(result, code);
    assert_int_equal(error.code, code);
    assert_null(model);
}

void assert_vector(const double actual[3], double x, double y, double z)
{
    if (!(fabs(actual[0] - x) + fabs(actual[1] - y) + fabs(actual[2] - z) < 1e-5))
        fail_msg("(%.9g, %.9g, %.9g) is not (%.9g, %.9g, %.9g)", actual[0], actual[1], actual[2], x,
                 y, z);
}

void assert_floats(const float *actual, const float *expected, size_t count)
{
    assert_non_null(actual);
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(actual[i] - expected[i]) < 1e-5f))
            fail_msg("value %zu is %.9g, not %.9g", i, actual[i], expected[i]);
}

void assert_bounds(const culet_model *model, const double min_then_max[6])
{
    double min[3], max[3];
    assert_true(culet_model_get_bounds(model, min, max));
    assert_vector(min, min_then_max[0], min_then_max[1], min_then_max[2]);
    assert_vector(max, min_then_max[3], min_then_max[4], min_then_max[5]);
}
