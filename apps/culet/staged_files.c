#include "staged_files.h"

#include "failure.h"
#include "frame_name.h"
#include "platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { TEMPORARY_NAME_ROOM = 64 };

typedef struct staged_file {
    struct staged_file *_Atomic next;
    char *target;
    char temporary[];
} staged_file;

// Newest first. A file is listed for as long as it may exist, as a signal can come at any time.
static staged_file *_Atomic staged;

static void remove_temporaries(void)
{
    for (const staged_file *file = staged; file; file = file->next)
        platform_remove_file(file->temporary);
}

static void forget(staged_file *_Atomic *link)
{
    staged_file *file = *link;
    *link = file->next;
    free(file->target);
    free(file);
}

static void discard(staged_file *_Atomic *link)
{
    int cause = errno;
    platform_remove_file((*link)->temporary);
    forget(link);
    errno = cause;
}

static culet_result fail_to_write(const char *path, culet_error *error)
{
    return fail_with(error, CULET_ERROR_FILE, "cannot write %s: %s", path,
                     strerror(errno ? errno : EIO));
}

// The temporary shares the target's folder, since a rename cannot cross file systems.
static bool list_new_file(const char *path)
{
    static unsigned long serial;
    char *target = platform_resolve_path(path);
    if (!target)
        return false;
    int folder_length = (int)(strrchr(target, '/') - target);
    size_t size = (size_t)folder_length + TEMPORARY_NAME_ROOM;
    staged_file *file = malloc(sizeof *file + size);
    if (!file) {
        free(target);
        return false;
    }
    snprintf(file->temporary, size, "%.*s/.culet-%lu-%lu.tmp", folder_length, target,
             platform_process_id(), serial++);
    file->target = target;
    file->next = staged;
    if (!staged)
        platform_on_interrupt(remove_temporaries);
    staged = file;
    return true;
}

static FILE *open_temporary(const char *path)
{
    path_kind kind = platform_path_kind(path);
    if (kind == PATH_FOLDER) {
        errno = EISDIR;
        return NULL;
    }
    if (kind == PATH_FILE && !platform_may_write(path))
        return NULL;
    while (list_new_file(path)) {
        FILE *stream = fopen(staged->temporary, "wbx");
        if (stream)
            return stream;
        int cause = errno;
        forget(&staged);
        errno = cause;
        if (cause != EEXIST) // else another process of the same number has that name
            break;
    }
    return NULL;
}

culet_result staged_files_check(const char *path, culet_error *error)
{
    if (platform_standard_stream(path))
        return CULET_OK;
    if (platform_path_kind(path) == PATH_OTHER)
        return platform_may_write(path) ? CULET_OK : fail_to_write(path, error);
    FILE *stream = open_temporary(path);
    if (!stream)
        return fail_to_write(path, error);
    fclose(stream);
    discard(&staged);
    return CULET_OK;
}

static bool write_and_close(FILE *stream, file_writer *write, const void *content)
{
    errno = 0;
    bool written = write(stream, content);
    int cause = errno;
    bool closed = fclose(stream) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

culet_result staged_files_add(const char *path, file_writer *write, const void *content,
                              culet_error *error)
{
    // A file behind /dev/stdout is the shell's, and may hold more than we write.
    FILE *standard = platform_standard_stream(path);
    if (standard)
        return write(standard, content) && fflush(standard) == 0 ? CULET_OK
                                                                 : fail_to_write(path, error);

    bool direct = platform_path_kind(path) == PATH_OTHER;
    FILE *stream = direct ? fopen(path, "wb") : open_temporary(path);
    if (stream && write_and_close(stream, write, content))
        return CULET_OK;
    if (stream && !direct)
        discard(&staged);
    return fail_to_write(path, error);
}

void staged_files_withdraw(const char *path)
{
    char *target = platform_resolve_path(path);
    staged_file *_Atomic *link = &staged;
    while (target && *link && strcmp((*link)->target, target) != 0)
        link = &(*link)->next;
    if (target && *link)
        discard(link);
    free(target);
}

culet_result write_new_file(const char *pattern, file_writer *write, const void *content,
                            char **name, culet_error *error)
{
    FILE *stream = NULL;
    *name = NULL;
    for (uint32_t number = 1; !stream; number++) {
        free(*name);
        *name = frame_name(pattern, number);
        if (!*name)
            return fail_out_of_memory(error);
        stream = fopen(*name, "wbx");
        if (!stream && errno != EEXIST)
            return fail_to_write(*name, error);
    }
    if (write_and_close(stream, write, content))
        return CULET_OK;
    culet_result result = fail_to_write(*name, error);
    platform_remove_file(*name);
    return result;
}

culet_result staged_files_commit(culet_error *error)
{
    while (staged && platform_replace_file(staged->temporary, staged->target))
        forget(&staged);
    culet_result result = staged ? fail_to_write(staged->target, error) : CULET_OK;
    staged_files_discard();
    return result;
}

void staged_files_discard(void)
{
    while (staged)
        discard(&staged);
}
