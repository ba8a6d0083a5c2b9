// Cooks a model into a file.
#ifndef CULET_IMPORT_SAVE_H
#define CULET_IMPORT_SAVE_H

#include <culet/culet_import.h>

// In triangles. Tests make them small.
typedef struct import_save_sizes {
    uint32_t hierarchy; // from which a mesh has one in any case
    uint32_t chains;    // of all meshes that could have one and do not
    uint32_t at_once;   // for each thread; the file does not depend on it
} import_save_sizes;

// As culet_model_cook().
culet_result import_save(const culet_model_desc *desc, const char *path, import_save_sizes sizes);

#endif
