// What a file's author has added to a thing.
#ifndef CULET_IMPORT_GLTF_EXTRAS_H
#define CULET_IMPORT_GLTF_EXTRAS_H

#include "gltf/document.h"

// Its `extras` as JSON text that lives as long as the model, or NULL. `json` may be NULL.
const char *gltf_read_extras(gltf_document *doc, json_t *json);

#endif
