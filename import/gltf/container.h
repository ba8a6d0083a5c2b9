// From a .gltf or .glb file to a document whose JSON this library can read.
#ifndef CULET_IMPORT_GLTF_CONTAINER_H
#define CULET_IMPORT_GLTF_CONTAINER_H

#include "gltf/document.h"

// Reads and parses the file at `path`, and checks its version and required extensions.
bool gltf_open(gltf_document *doc);
// Closes all views and accessors, which are read again if they are needed again.
void gltf_forget_parts(gltf_document *doc);

void gltf_close(gltf_document *doc);

#endif
