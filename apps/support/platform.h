// All that the programs need from the operating system beyond standard C. Paths are UTF-8, and
// failures are left in errno.
#ifndef APPS_PLATFORM_H
#define APPS_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
#define PLATFORM_LIST_SEPARATOR ';'
#define PLATFORM_FOLDER_ENDS "/\\:"
#else
#define PLATFORM_LIST_SEPARATOR ':'
#define PLATFORM_FOLDER_ENDS "/"
#endif

typedef enum path_kind { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_OTHER } path_kind;

// Follows links. PATH_OTHER is a device, a pipe or a socket.
path_kind platform_path_kind(const char *path);

// The same for all paths to one file or folder, hard links included.
typedef struct file_id {
    uint64_t volume, index;
} file_id;

// As platform_path_kind(), and fills in `id` for a file or a folder.
path_kind platform_identify(const char *path, file_id *id);

// 0 if there is no such file.
uint64_t platform_file_size(const char *path);

// As strcmp(), for the names of files in one folder. Windows ignores case.
int platform_compare_names(const char *one, const char *other);

// The absolute path without links, for the caller to free, or NULL. Only the folder has to exist.
// Its separator is '/' on every system.
char *platform_resolve_path(const char *path);

// stdout or stderr, if the path leads to the same place; else NULL.
FILE *platform_standard_stream(const char *path);

bool platform_may_write(const char *path);

// As fopen() with "wbx", but the file can be removed while it is open. An interrupt's cleanup
// comes after all such calls: one that would come later never returns.
FILE *platform_create_file(const char *path);

// On POSIX, if `source` exists.
void platform_copy_permissions(const char *source, const char *target);

// Puts `source` in the place of `target` in one step.
bool platform_replace_file(const char *source, const char *target);

// Safe in the cleanup of an interrupt.
void platform_remove_file(const char *path);

// Has `cleanup` run, in a signal handler or on another thread, before a signal ends the process.
// NULL runs nothing.
void platform_on_interrupt(void (*cleanup)(void));

// An interrupt that comes between the two takes effect at the second.
void platform_defer_interrupts(void);
void platform_resume_interrupts(void);

// A clock that never jumps. Only the difference between two readings means anything.
double platform_clock_ms(void);

void platform_sleep_ms(double ms);

// The most of the host's memory that the process has had resident so far.
uint64_t platform_peak_bytes(void);

unsigned long platform_process_id(void);

void platform_set_variable(const char *name, const char *value);

bool platform_is_terminal(FILE *stream);

#endif
