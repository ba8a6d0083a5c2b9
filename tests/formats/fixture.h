// Writes small files, and looks at what they load as. All names start from FOLDER "models/".
#ifndef CULET_TESTS_FORMATS_FIXTURE_H
#define CULET_TESTS_FORMATS_FIXTURE_H

#include "model/model.h"

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])
#define MODELS FOLDER "models/"

void write_bytes(const char *name, const void *bytes, size_t size);
void write_text(const char *name, const char *text);
void write_png(const char *name, uint32_t width, uint32_t height, const uint8_t *rgba);
void remove_file(const char *name);

// `parts` has a name and a text for each, and then NULL. They are deflated.
void write_zip(const char *name, const char *const *parts);

// With `model` as its main part, and `other` as a second unless it is NULL.
void write_3mf(const char *name, const char *model, const char *other);

// A copy of `text` with `to` in place of the first `from`, valid until the call after next.
const char *replaced(const char *text, const char *from, const char *to);

// Any path in `desc` is ignored.
culet_result try_load(const char *name, culet_model_desc desc, culet_model **model);
culet_model *load_with(const char *name, culet_model_desc desc);
culet_model *load(const char *name);
culet_model *load_text(const char *name, const char *text);

// The error must begin with the path, and hold `message`.
void refuse_with(const char *name, culet_model_desc desc, culet_result code, const char *message);
void refuse_text(const char *name, const char *text, culet_result code, const char *message);

// Of a primitive of an object's mesh.
const culet_mesh_desc *geometry_of(const culet_model *model, uint32_t object, uint32_t primitive);
const model_material *material_of(const culet_model *model, uint32_t object, uint32_t primitive);
const model_image *image_of(const culet_model *model, uint32_t object, culet_map_kind kind);
culet_model_node node_of(const culet_model *model, uint32_t object);

void assert_bounds(const culet_model *model, const double min_then_max[6]);
#define ASSERT_BOUNDS(model, ...) assert_bounds(model, (double[6]){__VA_ARGS__})

// Its one omission holds `phrase`; with NULL it has none.
void assert_omits(const culet_model *model, const char *phrase);

#endif
