// Reads regular files, and nothing else.
#ifndef CULET_IMPORT_BASE_FILE_H
#define CULET_IMPORT_BASE_FILE_H

#include "base/platform.h"

extern const char import_is_empty[]; // one of the causes

// Each returns NULL, or the cause of its failure. Close a file even if opening failed. Several
// threads may read at once.
const char *import_file_open(import_file *file, const char *path);
const char *import_file_read(const import_file *file, uint64_t offset, void *bytes, size_t count);

void import_file_close(import_file *file);

// How much of `path` is its folder, the last separator included.
size_t import_folder_length(const char *path);

#endif
