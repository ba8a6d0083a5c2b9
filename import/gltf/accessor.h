// Accessors: typed elements in any layout, read where they lie.
#ifndef CULET_IMPORT_GLTF_ACCESSOR_H
#define CULET_IMPORT_GLTF_ACCESSOR_H

#include "gltf/document.h"

// Sets of element types.
enum {
    GLTF_SCALAR = 1 << 0,
    GLTF_VEC2 = 1 << 1,
    GLTF_VEC3 = 1 << 2,
    GLTF_VEC4 = 1 << 3,
    GLTF_MAT2 = 1 << 4,
    GLTF_MAT3 = 1 << 5,
    GLTF_MAT4 = 1 << 6,
    GLTF_ANY_TYPE = (1 << 7) - 1,
};

typedef struct gltf_component {
    uint32_t size;
    bool is_signed, is_float;
} gltf_component;

typedef struct gltf_accessor {
    bool is_open, is_read; // described, and with its data
    uint32_t index, count;
    uint32_t type;  // an index into the names of the types
    uint32_t width; // components in an element
    gltf_component component;
    bool normalized;

    const uint8_t *data; // NULL: all zeros
    size_t stride;
    uint32_t rows, column_size, element_size; // a matrix pads each column to 4 bytes

    uint32_t sparse_count, sparse_index_size;
    const uint8_t *sparse_indices, *sparse_values;

    const float *floats; // see gltf_accessor_floats()
    bool is_sorted;      // its floats were found never to fall
} gltf_accessor;

// The accessor, of one of `types`, that member `key` of `json` refers to. NULL if the member is
// absent or the document has failed.
gltf_accessor *gltf_read_accessor(gltf_document *doc, json_t *json, const char *key,
                                  uint32_t types);

// The count of one of the file's accessors, without reading its data.
uint32_t gltf_declared_count(gltf_document *doc, uint32_t index);

// The element that one of its `sparse_count` entries replaces.
uint32_t gltf_accessor_sparse_index(const gltf_accessor *accessor, uint32_t entry);

// Writes the `width` components of an element.
void gltf_accessor_get(const gltf_accessor *accessor, uint32_t element, float *values);

// An element of a scalar accessor of integers.
uint32_t gltf_accessor_get_index(const gltf_accessor *accessor, uint32_t element);

// As gltf_accessor_get(), but unless they are finite it fails, blaming member `key` of `json`.
bool gltf_accessor_get_finite(gltf_document *doc, json_t *json, const char *key,
                              const gltf_accessor *accessor, uint32_t element, float *values);

// All elements, finite, decoded once and kept as long as the model. NULL if `accessor` is.
const float *gltf_accessor_floats(gltf_document *doc, json_t *json, const char *key,
                                  gltf_accessor *accessor);

static inline uint32_t gltf_little_endian(const uint8_t *bytes, uint32_t size)
{
    uint32_t low = size == 1 ? bytes[0] : bytes[0] | (uint32_t)bytes[1] << 8;
    return size == 4 ? low | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24 : low;
}

#endif
