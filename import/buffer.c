#include "buffer.h"

#include "uri.h"

#include <inttypes.h>

enum { MAX_STRIDE = 1 << 16 };

static gltf_bytes read_buffer(gltf_document *doc, uint32_t index)
{
    json_t *json = gltf_item(doc, "buffers", index);
    gltf_require(doc, json, "byteLength");
    uint64_t size = gltf_integer(doc, json, "byteLength", 0);
    if (doc->failed)
        return (gltf_bytes){0};

    gltf_bytes bytes = {0};
    if (index == 0 && doc->binary_chunk.data && !gltf_member(json, "uri"))
        bytes = doc->binary_chunk;
    else if (gltf_require(doc, json, "uri"))
        bytes = gltf_read_uri(doc, json, size);
    if (bytes.size < size)
        gltf_fail(doc, json, NULL, "its data is cut off: it has %zu of %" PRIu64 " bytes",
                  bytes.size, size);
    return doc->failed ? (gltf_bytes){0} : (gltf_bytes){bytes.data, (size_t)size};
}

gltf_view gltf_read_view(gltf_document *doc, json_t *json)
{
    gltf_require(doc, json, "bufferView");
    json_t *view = gltf_item(doc, "bufferViews", gltf_link(doc, json, "bufferView", "bufferViews"));
    gltf_require(doc, view, "buffer");
    gltf_require(doc, view, "byteLength");
    uint32_t index = gltf_link(doc, view, "buffer", "buffers");
    uint64_t offset = gltf_integer(doc, view, "byteOffset", 0);
    uint64_t size = gltf_integer(doc, view, "byteLength", 0);
    uint64_t stride = gltf_integer(doc, view, "byteStride", 0);
    if (stride > MAX_STRIDE)
        gltf_fail(doc, view, "byteStride", "is %" PRIu64 "; the limit is %d", stride, MAX_STRIDE);
    if (doc->failed)
        return (gltf_view){0};

    gltf_bytes *buffer = &doc->buffers[index];
    if (!buffer->data)
        *buffer = read_buffer(doc, index);
    if (offset + size > buffer->size)
        gltf_fail(doc, view, NULL,
                  "ends at byte %" PRIu64 ", but buffers[%" PRIu32 "] has %zu bytes", offset + size,
                  index, buffer->size);
    if (doc->failed)
        return (gltf_view){0};
    return (gltf_view){{buffer->data + offset, (size_t)size}, (size_t)stride};
}
