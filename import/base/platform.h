// All that the import library needs from the operating system beyond standard C.
#ifndef CULET_IMPORT_BASE_PLATFORM_H
#define CULET_IMPORT_BASE_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef struct import_file {
    FILE *stream;
    uint64_t size;
    char identity[40]; // the same by whichever path the file is reached
    uint8_t head[64];  // its first bytes; zeros past its end
} import_file;

// The characters that can end the folder in a path.
extern const char import_path_separators[];

extern const char import_is_folder[], import_is_irregular[], import_exists[]; // some of the causes

// Sets the stream, size and identity of a regular file, whose path is UTF-8. Returns NULL, or the
// cause of its failure.
const char *import_open_regular_file(import_file *file, const char *path);

// Sets `*count` to how many of them it has read, which is 0 at the end of the file. Any thread may
// call it. Returns NULL, or the cause of its failure.
const char *import_read_at(const import_file *file, uint64_t offset, void *bytes, size_t *count);

// Each returns NULL, or the cause of its failure. The first fails if there is such a file.
const char *import_create_file(const char *path, FILE **stream);
const char *import_replace_file(const char *path, const char *replacement);
void import_remove_file(const char *path);

// Sets `real` to the absolute path without links, for the caller to free. Returns NULL, or the
// cause of its failure.
const char *import_real_path(const char *path, char **real);

bool import_is_link(const char *path);

// Where a part of `path` after `start` is absent, gives it the case of an entry that differs in
// nothing else. Returns whether it has changed anything.
bool import_match_case(char *path, size_t start);

long import_core_count(void);

typedef struct import_thread import_thread;

// NULL if the thread cannot start. Joining frees it.
import_thread *import_thread_start(void (*run)(void *user), void *user);
void import_thread_join(import_thread *thread);

// Lets one thread wait for news from others. Waiting ends once it has been set, and clears it.
typedef struct import_event import_event;

// NULL for want of memory.
import_event *import_event_create(void);
void import_event_set(import_event *event);
void import_event_wait(import_event *event);
void import_event_destroy(import_event *event);

#endif
