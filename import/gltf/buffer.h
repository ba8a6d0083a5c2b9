// Buffers and buffer views. A buffer is read when a view of it is first used, whole or in parts.
#ifndef CULET_IMPORT_GLTF_BUFFER_H
#define CULET_IMPORT_GLTF_BUFFER_H

#include "gltf/document.h"

typedef struct gltf_buffer {
    bool is_open, is_binary_chunk;
    uint64_t size;
    const uint8_t *data; // NULL if it is read in parts
} gltf_buffer;

typedef struct gltf_view {
    uint32_t index;
    uint64_t size;
    size_t stride; // 0 if the file gives none
} gltf_view;

// The view that the required member "bufferView" of `json` refers to.
gltf_view gltf_find_view(gltf_document *doc, json_t *json);

// Bytes that lie within it. NULL once the document has failed.
const uint8_t *gltf_read_within(gltf_document *doc, gltf_view view, uint64_t offset, uint64_t size);

// All of that view.
gltf_bytes gltf_read_view(gltf_document *doc, json_t *json);

#endif
