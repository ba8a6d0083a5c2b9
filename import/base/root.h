// Keeps a model from reading files outside its root: the folder that the caller names, or its own.
#ifndef CULET_IMPORT_BASE_ROOT_H
#define CULET_IMPORT_BASE_ROOT_H

#include "base/arena.h"
#include "base/message.h"

typedef struct import_root {
    const char *model_path;
    const char *folders[2]; // without links; either may be NULL
    import_arena *memory;
    bool is_out_of_memory;
} import_root;

// `folder` may be NULL.
bool import_root_init(import_root *root, const char *model_path, const char *folder,
                      import_arena *memory, import_failure *failure);

// `path`, which begins with the model's folder, without its links. NULL if it is outside, or
// absent.
const char *import_root_resolve(import_root *root, const char *path, import_failure *failure);

// Likewise for a path that begins anywhere, and with no cause.
const char *import_root_find(import_root *root, const char *path);

#endif
