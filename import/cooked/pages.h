// Streams pages from a cooked file, which stays open while a model or a mesh holds it.
#ifndef CULET_IMPORT_COOKED_PAGES_H
#define CULET_IMPORT_COOKED_PAGES_H

#include "base/arena.h"
#include "base/platform.h"

#include <culet/culet.h>
#include <stdatomic.h>

typedef struct cooked_file {
    atomic_size_t holders;
    import_file file;
    import_arena memory; // of its hierarchies
    char path[];
} cooked_file;

typedef struct cooked_page {
    uint64_t offset; // from the first of its hierarchy
    uint32_t size, checksum;
} cooked_page;

typedef struct cooked_hierarchy {
    culet_hierarchy desc;
    cooked_page *pages;
    uint64_t page_bytes; // of them all

    // Once it streams.
    cooked_file *file;
    uint64_t offset;
    const char *label;
} cooked_hierarchy;

// With one holder, and yet to be opened. NULL for want of memory.
cooked_file *cooked_create_file(const char *path);
void cooked_release_file(void *user);

// Has `desc` read the pages, which begin at `offset`. The hierarchy and the label must be in the
// file's memory.
void cooked_stream_pages(cooked_hierarchy *hierarchy, cooked_file *file, uint64_t offset,
                         const char *label);

#endif
