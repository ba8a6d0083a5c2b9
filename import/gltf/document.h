// A glTF file while it is read: checked access to its JSON, memory, and its first failure.
//
// A call that fails records why and returns a harmless value, and later failures are dropped. So
// a function may read several fields and then test `failed` once, before it relies on them.
#ifndef CULET_IMPORT_GLTF_DOCUMENT_H
#define CULET_IMPORT_GLTF_DOCUMENT_H

#include "base/budget.h"
#include "base/file.h"
#include "base/root.h"

#include <culet/culet.h>
#include <jansson.h>

#define GLTF_NONE UINT32_MAX
#define GLTF_COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

typedef struct gltf_bytes {
    const uint8_t *data;
    size_t size;
} gltf_bytes;

typedef struct gltf_document {
    const char *path;
    import_root file_root; // within which it may read
    json_t *root;
    bool has_only_reals; // its integers were read as reals too
    import_file file;
    uint32_t binary_offset, binary_size; // of a GLB's binary chunk; the offset is 0 without one

    bool failed;
    culet_error error;

    import_arena *kept;    // lives as long as the model
    import_arena *scratch; // lives until the model is cooked
    import_budget budget;
    json_t *files_read; // a set of import_file identities

    // With `budget.reads_parts`, files are read only as far as they are needed. Those parts lie
    // here, with all that is unpacked, until they are forgotten.
    import_arena parts;
    uint64_t part_bytes;
    import_file part_file; // of the buffer that was read last
    const struct gltf_buffer *part_buffer;
    bool only_describes; // accessors are opened without their data

    // Each is filled when it is first used.
    struct gltf_buffer *buffers;
    gltf_bytes *views;
    struct gltf_accessor *accessors;
} gltf_document;

// Reads a part of the document's own file into scratch memory.
gltf_bytes gltf_read_part(gltf_document *doc, uint32_t offset, size_t size);

// ---- Failures. Each returns false. ----

// The place is member `key` of `json`, or `json` itself when `key` is NULL. NULL `json` blames the
// whole file.
bool gltf_fail(gltf_document *doc, json_t *json, const char *key, const char *format, ...)
    IMPORT_PRINTF(4);
bool gltf_fail_as(gltf_document *doc, culet_result code, json_t *json, const char *key,
                  const char *format, ...) IMPORT_PRINTF(5);
bool gltf_fail_with(gltf_document *doc, json_t *json, const char *key,
                    const import_failure *failure);
bool gltf_out_of_memory(gltf_document *doc);

// Returns true instead while `count` of the `things` is no more than `limit`.
bool gltf_within_limit(gltf_document *doc, json_t *json, uint64_t count, int limit,
                       const char *things);

// ---- Memory. It is zeroed, and NULL once the document has failed. ----

void *gltf_keep(gltf_document *doc, size_t count, size_t size);
void *gltf_scratch(gltf_document *doc, size_t count, size_t size);
void *gltf_part(gltf_document *doc, size_t count, size_t size);
const char *gltf_keep_string(gltf_document *doc, const char *text); // "" in place of NULL

// Each counts `bytes` against the budget, for member `key` of `json`, before they are taken.
bool gltf_charge(gltf_document *doc, json_t *json, const char *key, uint64_t bytes);
bool gltf_charge_unpacking(gltf_document *doc, json_t *json, uint64_t bytes);

// The number that `table` holds for a key. A new key gets `next`.
uint32_t gltf_intern(gltf_document *doc, json_t *table, const void *key, size_t size,
                     uint32_t next);

// ---- Members. `json` may be NULL, and a member that is null counts as absent. ----

json_t *gltf_member(json_t *json, const char *key);
bool gltf_require(gltf_document *doc, json_t *json, const char *key);

json_t *gltf_object(gltf_document *doc, json_t *json, const char *key);
json_t *gltf_extension(gltf_document *doc, json_t *json, const char *name);
json_t *gltf_array(gltf_document *doc, json_t *json, const char *key);
const char *gltf_string(gltf_document *doc, json_t *json, const char *key, const char *fallback);
bool gltf_flag(gltf_document *doc, json_t *json, const char *key);
double gltf_number(gltf_document *doc, json_t *json, const char *key, double fallback);
uint64_t gltf_integer(gltf_document *doc, json_t *json, const char *key, uint64_t fallback);

// Leaves `values` alone and returns false if the member is absent.
bool gltf_numbers(gltf_document *doc, json_t *json, const char *key, double *values, size_t count);

// Which of `names` the member is; the first if it is absent.
uint32_t gltf_choice(gltf_document *doc, json_t *json, const char *key, const char *const *names,
                     uint32_t count);

// A copy that lives as long as the model; "" if the member is absent.
const char *gltf_text(gltf_document *doc, json_t *json, const char *key);

// An element that must be an object.
json_t *gltf_element(gltf_document *doc, json_t *array, size_t index);

// ---- Top-level lists, such as "nodes" ----

uint32_t gltf_count(gltf_document *doc, const char *list);
json_t *gltf_item(gltf_document *doc, const char *list, uint32_t index);

// A member, or an element, that is an index into `list`; GLTF_NONE if it is absent.
uint32_t gltf_link(gltf_document *doc, json_t *json, const char *key, const char *list);
uint32_t gltf_link_at(gltf_document *doc, json_t *array, size_t index, const char *list);

#endif
