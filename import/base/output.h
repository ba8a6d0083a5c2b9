// Writes a file whole or not at all: into one beside it, which then takes its place.
#ifndef CULET_IMPORT_BASE_OUTPUT_H
#define CULET_IMPORT_BASE_OUTPUT_H

#include "base/platform.h"

typedef struct import_output {
    FILE *stream;
    uint64_t size; // so far
    char *path, *draft;
    bool is_out_of_memory;
    const char *cause; // of the first failure, after which each call returns false
} import_output;

// Close it even if this fails. A link is followed, and what is not a regular file is refused.
bool import_output_open(import_output *output, const char *path);

bool import_output_write(import_output *output, const void *bytes, size_t size);

// Writes over the first bytes, and puts the file in its place.
bool import_output_finish(import_output *output, const void *head, size_t size);

// Removes what was written, unless it was finished.
void import_output_close(import_output *output);

// Whether both paths lead to one regular file.
bool import_is_same_file(const char *path, const char *other);

#endif
