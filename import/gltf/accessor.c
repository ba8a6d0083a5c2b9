#include "gltf/accessor.h"

#include "gltf/buffer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MAX_ELEMENTS = 1 << 30 };

static const char *const type_names[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
static const uint32_t type_rows[] = {1, 2, 3, 4, 2, 3, 4};
static const uint32_t type_columns[] = {1, 1, 1, 1, 2, 3, 4};

// ---- Layout -------------------------------------------------------------------------------------

static gltf_component read_component(gltf_document *doc, json_t *json)
{
    // OpenGL's types from GL_BYTE on. glTF leaves out GL_INT, but exporters write indices with it.
    enum { FIRST_CODE = 5120 };
    static const gltf_component components[] = {
        {.size = 1, .is_signed = true}, {.size = 1}, {.size = 2, .is_signed = true}, {.size = 2},
        {.size = 4, .is_signed = true}, {.size = 4}, {.size = 4, .is_float = true},
    };
    gltf_require(doc, json, "componentType");
    uint64_t code = gltf_integer(doc, json, "componentType", 0);
    if (code >= FIRST_CODE && code - FIRST_CODE < GLTF_COUNT_OF(components))
        return components[code - FIRST_CODE];
    gltf_fail(doc, json, "componentType", "%" PRIu64 " is not a value that glTF defines", code);
    return components[0];
}

static uint32_t read_count(gltf_document *doc, json_t *json)
{
    gltf_require(doc, json, "count");
    uint64_t count = gltf_integer(doc, json, "count", 0);
    if (count <= MAX_ELEMENTS)
        return (uint32_t)count;
    gltf_fail_as(doc, CULET_ERROR_LIMIT, json, "count", "is %" PRIu64 "; the limit is %d", count,
                 MAX_ELEMENTS);
    return 0;
}

uint32_t gltf_declared_count(gltf_document *doc, uint32_t index)
{
    return doc->failed ? 0 : read_count(doc, gltf_item(doc, "accessors", index));
}

// Finds `count` elements by the "bufferView" and "byteOffset" of `json`. They are tightly packed
// unless there is a `stride` to receive the view's.
static const uint8_t *find_elements(gltf_document *doc, json_t *json, uint32_t count, uint32_t size,
                                    size_t *stride)
{
    gltf_view view = gltf_find_view(doc, json);
    uint64_t offset = gltf_integer(doc, json, "byteOffset", 0);
    size_t step = stride && view.stride ? view.stride : size;
    uint64_t end = offset + (count ? (uint64_t)(count - 1) * step + size : 0);
    if (step < size)
        gltf_fail(doc, json, NULL,
                  "its elements have %" PRIu32 " bytes, but its buffer view's byteStride is %zu",
                  size, step);
    if (end > view.size)
        gltf_fail(doc, json, NULL,
                  "its %" PRIu32 " elements end at byte %" PRIu64
                  ", but its buffer view has %" PRIu64 " bytes",
                  count, end, view.size);
    if (stride)
        *stride = step;
    return gltf_read_within(doc, view, offset, end - offset);
}

uint32_t gltf_accessor_sparse_index(const gltf_accessor *accessor, uint32_t entry)
{
    uint32_t size = accessor->sparse_index_size;
    return gltf_little_endian(accessor->sparse_indices + (size_t)entry * size, size);
}

static void read_sparse(gltf_document *doc, json_t *sparse, gltf_accessor *accessor)
{
    gltf_require(doc, sparse, "indices");
    gltf_require(doc, sparse, "values");
    json_t *indices = gltf_object(doc, sparse, "indices");
    json_t *values = gltf_object(doc, sparse, "values");
    uint32_t count = read_count(doc, sparse);
    gltf_component component = read_component(doc, indices);
    if (component.is_float)
        gltf_fail(doc, indices, "componentType", "must be an integer type");
    accessor->sparse_count = count;
    accessor->sparse_index_size = component.size;
    accessor->sparse_indices = find_elements(doc, indices, count, component.size, NULL);
    accessor->sparse_values = find_elements(doc, values, count, accessor->element_size, NULL);
    gltf_charge(doc, sparse, "indices", (uint64_t)count * sizeof(uint32_t));

    for (uint32_t i = 0; i < count && !doc->failed; i++) {
        uint32_t index = gltf_accessor_sparse_index(accessor, i);
        if (index >= accessor->count)
            gltf_fail(doc, indices, NULL,
                      "element %" PRIu32 " is %" PRIu32 ", but the accessor's count is %" PRIu32, i,
                      index, accessor->count);
        if (i > 0 && index <= gltf_accessor_sparse_index(accessor, i - 1))
            gltf_fail(doc, indices, NULL, "must rise, but element %" PRIu32 " does not", i);
    }
}

static void open_accessor(gltf_document *doc, uint32_t index, gltf_accessor *accessor)
{
    json_t *json = gltf_item(doc, "accessors", index);
    gltf_require(doc, json, "type");
    accessor->is_open = true;
    accessor->index = index;
    accessor->type = gltf_choice(doc, json, "type", type_names, GLTF_COUNT_OF(type_names));
    accessor->count = read_count(doc, json);
    accessor->component = read_component(doc, json);
    accessor->normalized = gltf_flag(doc, json, "normalized");

    uint32_t columns = type_columns[accessor->type];
    accessor->rows = type_rows[accessor->type];
    accessor->width = accessor->rows * columns;
    accessor->column_size = accessor->rows * accessor->component.size;
    if (columns > 1)
        accessor->column_size = (accessor->column_size + 3) & ~3u;
    accessor->element_size = accessor->column_size * columns;
}

static void find_data(gltf_document *doc, gltf_accessor *accessor)
{
    json_t *json = gltf_item(doc, "accessors", accessor->index);
    accessor->is_read = true;
    if (gltf_member(json, "bufferView"))
        accessor->data =
            find_elements(doc, json, accessor->count, accessor->element_size, &accessor->stride);
    json_t *sparse = gltf_object(doc, json, "sparse");
    if (sparse)
        read_sparse(doc, sparse, accessor);
}

gltf_accessor *gltf_read_accessor(gltf_document *doc, json_t *json, const char *key, uint32_t types)
{
    uint32_t index = gltf_link(doc, json, key, "accessors");
    if (index == GLTF_NONE || doc->failed)
        return NULL;
    gltf_accessor *accessor = &doc->accessors[index];
    if (!accessor->is_open)
        open_accessor(doc, index, accessor);
    if (!accessor->is_read && !doc->only_describes)
        find_data(doc, accessor);
    if (!(types & 1u << accessor->type)) {
        uint32_t expected = 0;
        while (!(types & 1u << expected))
            expected++;
        gltf_fail(doc, json, key, "accessors[%" PRIu32 "] is %s, where %s is expected", index,
                  type_names[accessor->type], type_names[expected]);
    }
    return doc->failed ? NULL : accessor;
}

// ---- Values -------------------------------------------------------------------------------------

static const uint8_t *element_bytes(const gltf_accessor *accessor, uint32_t element)
{
    static const uint8_t zeros[16 * sizeof(float)];
    uint32_t low = 0, high = accessor->sparse_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        uint32_t index = gltf_accessor_sparse_index(accessor, middle);
        if (index == element)
            return accessor->sparse_values + (size_t)middle * accessor->element_size;
        if (index < element)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->data ? accessor->data + element * accessor->stride : zeros;
}

static float decode(const gltf_accessor *accessor, const uint8_t *bytes)
{
    gltf_component component = accessor->component;
    uint32_t bits = gltf_little_endian(bytes, component.size);
    if (component.is_float) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    int64_t range = INT64_C(1) << 8 * component.size;
    int64_t largest = (component.is_signed ? range / 2 : range) - 1;
    int64_t value = bits > largest ? bits - range : bits;
    if (!accessor->normalized)
        return (float)value;
    return value < -largest ? -1 : (float)value / (float)largest;
}

void gltf_accessor_get(const gltf_accessor *accessor, uint32_t element, float *values)
{
    const uint8_t *bytes = element_bytes(accessor, element);
    for (uint32_t column = 0; column < accessor->element_size; column += accessor->column_size)
        for (size_t row = 0; row < accessor->rows; row++)
            *values++ = decode(accessor, bytes + column + row * accessor->component.size);
}

uint32_t gltf_accessor_get_index(const gltf_accessor *accessor, uint32_t element)
{
    return gltf_little_endian(element_bytes(accessor, element), accessor->component.size);
}

bool gltf_accessor_get_finite(gltf_document *doc, json_t *json, const char *key,
                              const gltf_accessor *accessor, uint32_t element, float *values)
{
    gltf_accessor_get(accessor, element, values);
    for (uint32_t i = 0; i < accessor->width; i++)
        if (!isfinite(values[i]))
            return gltf_fail(doc, json, key, "element %" PRIu32 " of accessors[%" PRIu32 "] is %s",
                             element, accessor->index, isnan(values[i]) ? "NaN" : "infinite");
    return true;
}

const float *gltf_accessor_floats(gltf_document *doc, json_t *json, const char *key,
                                  gltf_accessor *accessor)
{
    if (!accessor || accessor->floats)
        return accessor ? accessor->floats : NULL;
    size_t size = accessor->width * sizeof(float);
    gltf_charge(doc, json, key, (uint64_t)accessor->count * size);
    float *floats = gltf_keep(doc, accessor->count, size);
    if (!floats)
        return NULL;
    for (uint32_t i = 0; i < accessor->count; i++)
        if (!gltf_accessor_get_finite(doc, json, key, accessor, i,
                                      floats + (size_t)i * accessor->width))
            return NULL;
    return accessor->floats = floats;
}
