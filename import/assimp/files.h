// The model's file, and those that it names, which exporters write as their own machines had them.
#ifndef CULET_IMPORT_ASSIMP_FILES_H
#define CULET_IMPORT_ASSIMP_FILES_H

#include "assimp/reader.h"

// Fills the reader's source and root. Like all files, it is followed by two zeros.
bool assimp_read_own_file(assimp_reader *reader);

// The path without links of a file that the model names, which is then among the model's `files`.
// NULL if it is missing. One outside the root is a failure if it `is_needed`.
const char *assimp_locate(assimp_reader *reader, const char *name, bool is_needed);

// No data, and a `cause` unless the reader has failed, if the file cannot be read.
assimp_bytes assimp_read_file(assimp_reader *reader, const char *path, const char **cause);

// The `open` of a source, whose `user` is the reader. It serves the material libraries of OBJ.
assimp_bytes assimp_open_library(void *user, const char *name);

// The name of the model's file without folder or extension, in scratch memory; NULL on failure.
char *assimp_own_stem(assimp_reader *reader);

#endif
