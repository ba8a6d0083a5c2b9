// The bytes behind a URI: embedded data, or a regular file named relative to the document.
#ifndef CULET_IMPORT_GLTF_URI_H
#define CULET_IMPORT_GLTF_URI_H

#include "gltf/document.h"

bool gltf_is_data_uri(const char *uri);

// Reads the "uri" of `json`, which has one. Of a file, no more than `wanted` bytes are read.
gltf_bytes gltf_read_uri(gltf_document *doc, json_t *json, uint64_t wanted);

// Opens the file that it names instead, and returns its name; NULL on failure. Close it either way.
const char *gltf_open_uri(gltf_document *doc, json_t *json, import_file *file);

// Counts no more than `wanted` of its bytes as read, and returns how many.
uint64_t gltf_charge_file(gltf_document *doc, json_t *json, const import_file *file,
                          uint64_t wanted);

// The paths of the document and of all the files that it names, each once. They live as long as the
// model.
const char **gltf_list_files(gltf_document *doc, uint32_t *path_count);

#endif
