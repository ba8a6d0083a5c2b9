#include "staged_files.h"

#include "failure.h"
#include "frame_name.h"
#include "platform.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TARGET = 4096, TEMPORARY_NAME_ROOM = 64 };

// There is one for every file of every frame, so it holds no name that can be worked out.
typedef struct staged_file {
    struct staged_file *_Atomic next;
    unsigned long serial;
    _Atomic bool is_withdrawn, is_reserved;
    bool has_backup; // of the file that it replaces, until all have been renamed
    char target[];
} staged_file;

// Newest first. A file is listed for as long as it may exist, as a signal can come at any time.
// Threads only ever add to it, so it needs no lock.
static staged_file *_Atomic staged;

typedef struct hidden_name {
    char text[LONGEST_TARGET + TEMPORARY_NAME_ROOM];
} hidden_name;

// A signal handler may not call snprintf().
static char *append_number(char *end, unsigned long number)
{
    if (number >= 10)
        end = append_number(end, number / 10);
    *end = (char)('0' + number % 10);
    return end + 1;
}

// It shares the target's folder, since a rename cannot cross file systems.
static hidden_name name_beside(const staged_file *file, const char *ending)
{
    static const char start[] = "/.culet-";
    hidden_name name;
    size_t folder_length = (size_t)(strrchr(file->target, '/') - file->target);
    memcpy(name.text, file->target, folder_length);
    memcpy(name.text + folder_length, start, sizeof start);
    char *end = append_number(name.text + folder_length + strlen(start), platform_process_id());
    *end = '-';
    memcpy(append_number(end + 1, file->serial), ending, strlen(ending) + 1);
    return name;
}

static hidden_name temporary_of(const staged_file *file)
{
    return name_beside(file, ".tmp");
}

static hidden_name backup_of(const staged_file *file)
{
    return name_beside(file, ".tmp.old");
}

static void remove_temporaries(void)
{
    for (const staged_file *file = staged; file; file = file->next) {
        if (file->is_withdrawn)
            continue;
        if (file->is_reserved) // where culet_model_cook() writes until it is done
            platform_remove_file(name_beside(file, ".tmp.part").text);
        platform_remove_file(temporary_of(file).text);
    }
}

static void forget(staged_file *_Atomic *link)
{
    staged_file *file = *link;
    *link = file->next;
    free(file);
}

static void withdraw(staged_file *file)
{
    platform_remove_file(temporary_of(file).text);
    file->is_withdrawn = true;
}

static culet_result fail_to_write(const char *path, culet_error *error)
{
    return fail_with(error, CULET_ERROR_FILE, "cannot write %s: %s", path,
                     strerror(errno ? errno : EIO));
}

static staged_file *list_new_file(const char *target)
{
    static _Atomic unsigned long serial;
    size_t size = strlen(target) + 1;
    errno = size > LONGEST_TARGET ? ENAMETOOLONG : ENOMEM;
    staged_file *file = size > LONGEST_TARGET ? NULL : calloc(1, sizeof *file + size);
    if (!file)
        return NULL;
    file->serial = serial++;
    memcpy(file->target, target, size);
    staged_file *newest = staged;
    if (!newest)
        platform_on_interrupt(remove_temporaries);
    do
        file->next = newest;
    while (!atomic_compare_exchange_weak(&staged, &newest, file));
    return file;
}

static FILE *create_temporary(const char *target)
{
    for (staged_file *file; (file = list_new_file(target));) {
        FILE *stream = platform_create_file(temporary_of(file).text);
        if (stream)
            return stream;
        file->is_withdrawn = true;
        if (errno != EEXIST) // else another process of the same number has that name
            break;
    }
    return NULL;
}

static FILE *open_temporary(const char *path, path_kind kind)
{
    if (kind == PATH_FOLDER) {
        errno = EISDIR;
        return NULL;
    }
    if (kind == PATH_FILE && !platform_may_write(path))
        return NULL;
    char *target = platform_resolve_path(path);
    FILE *stream = target ? create_temporary(target) : NULL;
    int cause = errno;
    free(target);
    errno = cause;
    return stream;
}

bool is_written_at_once(const char *path)
{
    path_kind kind = platform_path_kind(path);
    return kind == PATH_OTHER || (kind == PATH_FILE && platform_standard_stream(path));
}

culet_result staged_files_check(const char *path, culet_error *error)
{
    if (platform_standard_stream(path))
        return CULET_OK;
    path_kind kind = platform_path_kind(path);
    if (kind == PATH_OTHER)
        return platform_may_write(path) ? CULET_OK : fail_to_write(path, error);
    FILE *stream = open_temporary(path, kind);
    if (!stream)
        return fail_to_write(path, error);
    fclose(stream);
    staged_files_withdraw(path);
    return CULET_OK;
}

static staged_file *find(const char *path)
{
    char *target = platform_resolve_path(path);
    staged_file *file = target ? staged : NULL;
    while (file && (file->is_withdrawn || strcmp(file->target, target) != 0))
        file = file->next;
    free(target);
    return file;
}

void staged_files_withdraw(const char *path)
{
    staged_file *file = find(path);
    if (file)
        withdraw(file);
}

// ---- Writing ------------------------------------------------------------------------------------

static bool close_stream(FILE *stream, bool written)
{
    int cause = errno;
    bool closed = (stream == stdout || stream == stderr ? fflush(stream) : fclose(stream)) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

culet_result staged_files_open(const char *path, FILE **stream, culet_error *error)
{
    // A file behind /dev/stdout is the shell's, and may hold more than we write.
    path_kind kind = platform_path_kind(path);
    *stream = kind == PATH_MISSING ? NULL : platform_standard_stream(path);
    if (!*stream)
        *stream = kind == PATH_OTHER ? fopen(path, "wb") : open_temporary(path, kind);
    if (!*stream)
        return fail_to_write(path, error);
    errno = 0;
    return CULET_OK;
}

culet_result staged_files_close(const char *path, FILE *stream, bool written, culet_error *error)
{
    if (close_stream(stream, written))
        return CULET_OK;
    culet_result result = fail_to_write(path, error);
    staged_files_withdraw(path);
    return result;
}

culet_result staged_files_add(const char *path, file_writer *write, const void *content,
                              culet_error *error)
{
    FILE *stream;
    RETURN_IF_FAILED(staged_files_open(path, &stream, error));
    return staged_files_close(path, stream, write(stream, content), error);
}

culet_result staged_files_reserve(const char *path, char **temporary, culet_error *error)
{
    if (is_written_at_once(path))
        return fail_with(error, CULET_ERROR_FILE, "cannot write %s: it is no regular file", path);
    FILE *stream = open_temporary(path, platform_path_kind(path));
    if (!stream)
        return fail_to_write(path, error);
    fclose(stream);
    staged_file *file = find(path);
    *temporary = file ? malloc(sizeof(hidden_name)) : NULL;
    if (!*temporary)
        return fail_out_of_memory(error);
    memcpy(*temporary, temporary_of(file).text, sizeof(hidden_name));
    file->is_reserved = true;
    return CULET_OK;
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
        if (find(*name))
            continue;
        stream = platform_create_file(*name);
        if (!stream && errno != EEXIST)
            return fail_to_write(*name, error);
    }
    errno = 0;
    if (close_stream(stream, write(stream, content)))
        return CULET_OK;
    culet_result result = fail_to_write(*name, error);
    platform_remove_file(*name);
    return result;
}

// ---- Renaming all or none -----------------------------------------------------------------------

static bool put_in_place(staged_file *file)
{
    hidden_name temporary = temporary_of(file);
    if (platform_path_kind(file->target) == PATH_FILE) {
        platform_copy_permissions(file->target, temporary.text);
        // Nothing can fail after the last rename, so that one needs no way back.
        if (file->next && !platform_replace_file(file->target, backup_of(file).text))
            return false;
        file->has_backup = file->next != NULL;
    }
    return platform_replace_file(temporary.text, file->target);
}

// Undoes the renames as far as the one that failed.
static void roll_back(const staged_file *failed, culet_error *error)
{
    for (const staged_file *file = staged; file != failed->next; file = file->next) {
        hidden_name backup = backup_of(file);
        if (file->has_backup && !platform_replace_file(backup.text, file->target))
            failure_append(error, "; the old %s is now %s", file->target, backup.text);
        else if (!file->has_backup && file != failed)
            platform_remove_file(file->target);
    }
}

static void forget_withdrawn(void)
{
    for (staged_file *_Atomic *link = &staged; *link;) {
        if ((*link)->is_withdrawn)
            forget(link);
        else
            link = &(*link)->next;
    }
}

culet_result staged_files_commit(culet_error *error)
{
    platform_defer_interrupts();
    forget_withdrawn();
    staged_file *failed = staged;
    while (failed && put_in_place(failed))
        failed = failed->next;
    culet_result result = CULET_OK;
    if (failed) {
        result = fail_to_write(failed->target, error);
        roll_back(failed, error);
        remove_temporaries();
    }
    for (; staged; forget(&staged))
        if (staged->has_backup && !failed)
            platform_remove_file(backup_of(staged).text);
    platform_resume_interrupts();
    return result;
}

void staged_files_discard(void)
{
    platform_defer_interrupts();
    remove_temporaries();
    while (staged)
        forget(&staged);
    platform_resume_interrupts();
}
