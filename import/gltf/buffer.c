#include "gltf/buffer.h"

#include "decode/meshopt.h"
#include "gltf/uri.h"

#include <inttypes.h>

enum { MAX_STRIDE = 1 << 16 };

// ---- Buffers ------------------------------------------------------------------------------------

static bool open_part_file(gltf_document *doc, json_t *json, const gltf_buffer *buffer)
{
    if (doc->part_buffer != buffer) {
        import_file_close(&doc->part_file);
        gltf_open_uri(doc, json, &doc->part_file);
        doc->part_buffer = buffer;
    }
    return !doc->failed;
}

// Returns how many bytes there are, of no more than `wanted` in a file.
static uint64_t find_data(gltf_document *doc, json_t *json, gltf_buffer *buffer, uint64_t wanted)
{
    bool in_parts = doc->budget.reads_parts;
    if (in_parts && buffer->is_binary_chunk)
        return doc->binary_size;
    if (!buffer->is_binary_chunk && !gltf_require(doc, json, "uri"))
        return 0;
    if (in_parts && !gltf_is_data_uri(gltf_string(doc, json, "uri", "")))
        return open_part_file(doc, json, buffer)
                   ? gltf_charge_file(doc, json, &doc->part_file, wanted)
                   : 0;
    gltf_bytes bytes = buffer->is_binary_chunk
                           ? gltf_read_part(doc, doc->binary_offset, doc->binary_size)
                           : gltf_read_uri(doc, json, wanted);
    buffer->data = bytes.data;
    return bytes.size;
}

static const gltf_buffer *open_buffer(gltf_document *doc, uint32_t index)
{
    gltf_buffer *buffer = &doc->buffers[index];
    if (buffer->is_open)
        return buffer;
    json_t *json = gltf_item(doc, "buffers", index);
    gltf_require(doc, json, "byteLength");
    *buffer = (gltf_buffer){.is_open = true,
                            .is_binary_chunk =
                                index == 0 && doc->binary_offset > 0 && !gltf_member(json, "uri"),
                            .size = gltf_integer(doc, json, "byteLength", 0)};
    uint64_t found = doc->failed ? 0 : find_data(doc, json, buffer, buffer->size);
    if (found < buffer->size)
        gltf_fail(doc, json, NULL, "its data is cut off: it has %" PRIu64 " of %" PRIu64 " bytes",
                  found, buffer->size);
    return buffer;
}

// ---- Ranges -------------------------------------------------------------------------------------

typedef struct range {
    uint32_t buffer;
    uint64_t offset, size;
} range;

// The part of a buffer that `json` names.
static range find_range(gltf_document *doc, json_t *json)
{
    gltf_require(doc, json, "buffer");
    gltf_require(doc, json, "byteLength");
    range part = {.buffer = gltf_link(doc, json, "buffer", "buffers")};
    part.offset = gltf_integer(doc, json, "byteOffset", 0);
    part.size = gltf_integer(doc, json, "byteLength", 0);
    uint64_t size = doc->failed ? 0 : open_buffer(doc, part.buffer)->size;
    if (part.offset + part.size > size)
        gltf_fail(doc, json, NULL,
                  "ends at byte %" PRIu64 ", but buffers[%" PRIu32 "] has %" PRIu64 " bytes",
                  part.offset + part.size, part.buffer, size);
    return doc->failed ? (range){0} : part;
}

static const uint8_t *read_range(gltf_document *doc, range part)
{
    if (doc->failed)
        return NULL;
    const gltf_buffer *buffer = &doc->buffers[part.buffer];
    if (buffer->data)
        return buffer->data + part.offset;

    // Parts may overlap, so each is a copy.
    json_t *json = gltf_item(doc, "buffers", part.buffer);
    gltf_charge(doc, json, NULL, part.size);
    doc->part_bytes += part.size;
    uint8_t *data = gltf_part(doc, (size_t)part.size, 1);
    if (!data || !(buffer->is_binary_chunk || open_part_file(doc, json, buffer)))
        return NULL;
    const char *cause = import_file_read(
        buffer->is_binary_chunk ? &doc->file : &doc->part_file,
        part.offset + (buffer->is_binary_chunk ? doc->binary_offset : 0), data, (size_t)part.size);
    if (cause)
        gltf_fail_as(doc, CULET_ERROR_FILE, json, NULL, "%s", cause);
    return cause ? NULL : data;
}

// ---- Views --------------------------------------------------------------------------------------

static gltf_bytes unpack(gltf_document *doc, json_t *json)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL",
                                          "COLOR"};
    gltf_require(doc, json, "count");
    gltf_require(doc, json, "byteStride");
    gltf_require(doc, json, "mode");
    range part = find_range(doc, json);
    meshopt_buffer packed = {.bytes = read_range(doc, part), .length = (size_t)part.size};
    packed.count = (size_t)gltf_integer(doc, json, "count", 0);
    packed.stride = (size_t)gltf_integer(doc, json, "byteStride", 0);
    packed.mode = (meshopt_mode)gltf_choice(doc, json, "mode", modes, GLTF_COUNT_OF(modes));
    packed.filter =
        (meshopt_filter)gltf_choice(doc, json, "filter", filters, GLTF_COUNT_OF(filters));

    culet_error error = {0};
    uint8_t *data = NULL;
    if (!doc->failed && meshopt_check(&packed, &error) == CULET_OK &&
        gltf_charge_unpacking(doc, json, (uint64_t)packed.count * packed.stride))
        data = gltf_part(doc, packed.count, packed.stride);
    if (data && meshopt_decode(&packed, data, &error) == CULET_OK)
        return (gltf_bytes){data, packed.count * packed.stride};
    gltf_fail_as(doc, error.code, json, NULL, "%s", error.message);
    return (gltf_bytes){0};
}

// The buffer of a compressed view is a fallback, which may not even exist, and is never read.
gltf_view gltf_find_view(gltf_document *doc, json_t *json)
{
    gltf_require(doc, json, "bufferView");
    uint32_t index = gltf_link(doc, json, "bufferView", "bufferViews");
    json_t *view = gltf_item(doc, "bufferViews", index);
    uint64_t stride = gltf_integer(doc, view, "byteStride", 0);
    if (stride > MAX_STRIDE)
        gltf_fail(doc, view, "byteStride", "is %" PRIu64 "; the limit is %d", stride, MAX_STRIDE);
    json_t *packed = gltf_extension(doc, view, "KHR_meshopt_compression");
    if (!packed)
        packed = gltf_extension(doc, view, "EXT_meshopt_compression");
    if (doc->failed)
        return (gltf_view){0};

    gltf_bytes *bytes = &doc->views[index];
    if (!bytes->data && packed)
        *bytes = unpack(doc, packed);
    return (gltf_view){index, bytes->data ? bytes->size : find_range(doc, view).size,
                       (size_t)stride};
}

// Some files have one view for all their meshes. But accessors that each span most of a view, as
// interleaved ones do, share one reading of it.
const uint8_t *gltf_read_within(gltf_document *doc, gltf_view view, uint64_t offset, uint64_t size)
{
    if (doc->failed)
        return NULL;
    gltf_bytes *bytes = &doc->views[view.index];
    if (!bytes->data) {
        range whole = find_range(doc, gltf_item(doc, "bufferViews", view.index));
        if (doc->budget.reads_parts && size < whole.size / 2)
            return read_range(doc, (range){whole.buffer, whole.offset + offset, size});
        *bytes = (gltf_bytes){read_range(doc, whole), (size_t)whole.size};
    }
    return bytes->data ? bytes->data + offset : NULL;
}

gltf_bytes gltf_read_view(gltf_document *doc, json_t *json)
{
    gltf_view view = gltf_find_view(doc, json);
    const uint8_t *data = gltf_read_within(doc, view, 0, view.size);
    return (gltf_bytes){data, data ? (size_t)view.size : 0};
}
