// Small glTF files for tests. JSON is written with ' for ", to spare the backslashes.
#ifndef CULET_TESTS_IMPORT_FIXTURE_H
#define CULET_TESTS_IMPORT_FIXTURE_H

#include <culet/culet_import.h>
#include <jansson.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])
#define MODEL_PATH FOLDER "model.glb"

typedef struct fixture {
    json_t *json;
    uint8_t data[1 << 16]; // buffers[0]
    size_t size;
} fixture;

// One node with one triangle: (0, 0, 0), (1, 0, 0), (0, 1, 0) in accessors[0] and bufferViews[0].
fixture fixture_triangle(void);

// Merges the members of a JSON object into the file's. Arrays are replaced.
void fixture_merge(fixture *file, const char *members);

// Each takes the next index. An accessor gets a buffer view of its own.
void fixture_view(fixture *file, const void *data, size_t size);
void fixture_accessor(fixture *file, const void *data, size_t size, const char *members);
void fixture_floats(fixture *file, const char *type, const float *values, size_t count);

#define FLOATS(file, type, ...)                                                                    \
    fixture_floats(file, type, (float[]){__VA_ARGS__}, COUNT_OF(((float[]){__VA_ARGS__})))

// Takes the next buffer view, image and texture.
void fixture_png(fixture *file, uint32_t width, uint32_t height, const uint8_t *rgba);

// Adds a linear channel of KHR_animation_pointer to the first animation. Its keys are accessors.
void fixture_pointer(fixture *file, const char *pointer, int times, int values);

// Returns the size of the GLB.
size_t fixture_encode(const fixture *file, uint8_t *bytes, size_t capacity);

// Each ends the fixture. The last two write it to MODEL_PATH first, and check that it is the same,
// or is refused, when it is cooked.
void fixture_save(fixture *file);
culet_model *fixture_load(fixture *file);
void fixture_refuse(fixture *file, culet_result code, const char *message);

void write_file(const char *path, const void *bytes, size_t size);
void write_json(const char *path, const char *text);
culet_model *load_path(const char *path);

// The error must begin with the path, and hold `message`.
void refuse_path(const char *path, culet_result code, const char *message);

void assert_vector(const double actual[3], double x, double y, double z);
void assert_floats(const float *actual, const float *expected, size_t count);

#define ASSERT_FLOATS(actual, ...)                                                                 \
    assert_floats(actual, (float[]){__VA_ARGS__}, COUNT_OF(((float[]){__VA_ARGS__})))

void assert_bounds(const culet_model *model, const double min_then_max[6]);

#endif
