#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64

#include "base/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char import_is_folder[] = "is a folder, not a file";
const char import_is_irregular[] = "is not a regular file";
const char import_exists[] = "exists already";

enum { MOST_READ_AT_ONCE = 1 << 30 };

static void set_identity(import_file *file, uintmax_t volume, uintmax_t index)
{
    snprintf(file->identity, sizeof file->identity, "%jx:%jx", volume, index);
}

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <process.h>
#include <windows.h>

const char import_path_separators[] = "/\\:";

static const char *open_wide(import_file *file, const wchar_t *path)
{
    DWORD attributes = GetFileAttributesW(path);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY)
        return import_is_folder;
    file->stream = _wfopen(path, L"rb");
    if (!file->stream)
        return strerror(errno);

    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(file->stream));
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &facts))
        return import_is_irregular;
    file->size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    set_identity(file, facts.dwVolumeSerialNumber,
                 (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow);
    return NULL;
}

// A library cannot choose the code page of its process, so it uses the wide functions.
static const char *widen(const char *path, wchar_t **wide)
{
    *wide = NULL;
    int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
    if (length == 0)
        return "has a name that is not UTF-8";
    *wide = calloc((size_t)length, sizeof **wide);
    if (!*wide)
        return strerror(ENOMEM);
    MultiByteToWideChar(CP_UTF8, 0, path, -1, *wide, length);
    return NULL;
}

const char *import_open_regular_file(import_file *file, const char *path)
{
    wchar_t *wide;
    const char *cause = widen(path, &wide);
    if (wide)
        cause = open_wide(file, wide);
    free(wide);
    return cause;
}

static const char *last_cause(void)
{
    DWORD code = GetLastError();
    return strerror(code == ERROR_ACCESS_DENIED       ? EACCES
                    : code == ERROR_SHARING_VIOLATION ? EBUSY
                                                      : EIO);
}

const char *import_read_at(const import_file *file, uint64_t offset, void *bytes, size_t *count)
{
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD wanted = *count < MOST_READ_AT_ONCE ? (DWORD)*count : MOST_READ_AT_ONCE, read = 0;
    if (!ReadFile((HANDLE)_get_osfhandle(_fileno(file->stream)), bytes, wanted, &read, &place) &&
        GetLastError() != ERROR_HANDLE_EOF)
        return last_cause();
    *count = read;
    return NULL;
}

const char *import_create_file(const char *path, FILE **stream)
{
    wchar_t *wide;
    const char *cause = widen(path, &wide);
    *stream = wide ? _wfopen(wide, L"wbx") : NULL;
    if (wide && !*stream)
        cause = errno == EEXIST ? import_exists : strerror(errno);
    free(wide);
    return cause;
}

const char *import_replace_file(const char *path, const char *replacement)
{
    wchar_t *to, *from = NULL;
    const char *cause = widen(path, &to);
    if (!cause)
        cause = widen(replacement, &from);
    if (!cause && !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING))
        cause = last_cause();
    free(to);
    free(from);
    return cause;
}

void import_remove_file(const char *path)
{
    wchar_t *wide;
    if (!widen(path, &wide))
        DeleteFileW(wide);
    free(wide);
}

static const char *get_final_path(HANDLE handle, char **real)
{
    DWORD length = GetFinalPathNameByHandleW(handle, NULL, 0, FILE_NAME_NORMALIZED);
    if (length == 0)
        return import_is_irregular;
    int size = 3 * (int)length + 1; // of UTF-8, at most
    wchar_t *wide = calloc(length + 1, sizeof *wide);
    *real = wide ? calloc((size_t)size, 1) : NULL;
    if (*real && GetFinalPathNameByHandleW(handle, wide, length, FILE_NAME_NORMALIZED) <= length)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, *real, size, NULL, NULL);
    free(wide);
    return *real ? NULL : strerror(ENOMEM);
}

const char *import_real_path(const char *path, char **real)
{
    *real = NULL;
    wchar_t *wide;
    const char *cause = widen(path, &wide);
    if (cause)
        return cause;
    HANDLE handle = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        cause = strerror(GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT);
    } else {
        cause = get_final_path(handle, real);
        CloseHandle(handle);
    }
    free(wide);
    return cause;
}

bool import_is_link(const char *path)
{
    wchar_t *wide;
    DWORD attributes = widen(path, &wide) ? INVALID_FILE_ATTRIBUTES : GetFileAttributesW(wide);
    free(wide);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

// Windows does that itself.
bool import_match_case(char *path, size_t start)
{
    (void)path;
    (void)start;
    return false;
}

long import_core_count(void)
{
    return (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

typedef HANDLE thread_handle;
typedef unsigned thread_result;

static bool start(thread_handle *handle, thread_result (*entry)(void *), void *argument)
{
    *handle = (HANDLE)_beginthreadex(NULL, 0, entry, argument, 0, NULL);
    return *handle != NULL;
}

static void join(thread_handle handle)
{
    WaitForSingleObject(handle, INFINITE);
    CloseHandle(handle);
}

import_event *import_event_create(void)
{
    return CreateEventW(NULL, FALSE, FALSE, NULL);
}

void import_event_set(import_event *event)
{
    SetEvent(event);
}

void import_event_wait(import_event *event)
{
    WaitForSingleObject(event, INFINITE);
}

void import_event_destroy(import_event *event)
{
    CloseHandle(event);
}

#else

#include <dirent.h>
#include <pthread.h>
#include <strings.h>
#include <unistd.h>

const char import_path_separators[] = "/";

const char *import_open_regular_file(import_file *file, const char *path)
{
    // Merely opening a pipe or a device can block, so look first.
    struct stat status;
    if (stat(path, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? import_is_folder : import_is_irregular;
    file->size = (uint64_t)status.st_size;
    set_identity(file, status.st_dev, status.st_ino);
    file->stream = fopen(path, "rb");
    return file->stream ? NULL : strerror(errno);
}

const char *import_read_at(const import_file *file, uint64_t offset, void *bytes, size_t *count)
{
    size_t wanted = *count < MOST_READ_AT_ONCE ? *count : MOST_READ_AT_ONCE;
    ssize_t read;
    do
        read = pread(fileno(file->stream), bytes, wanted, (off_t)offset);
    while (read < 0 && errno == EINTR);
    *count = read < 0 ? 0 : (size_t)read;
    return read < 0 ? strerror(errno) : NULL;
}

const char *import_create_file(const char *path, FILE **stream)
{
    *stream = fopen(path, "wbx");
    return *stream ? NULL : errno == EEXIST ? import_exists : strerror(errno);
}

const char *import_replace_file(const char *path, const char *replacement)
{
    return rename(replacement, path) == 0 ? NULL : strerror(errno);
}

void import_remove_file(const char *path)
{
    remove(path);
}

const char *import_real_path(const char *path, char **real)
{
    *real = realpath(path, NULL);
    return *real ? NULL : strerror(errno);
}

bool import_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

// `name` is the end of `path`. Of several entries, it takes the first by their bytes.
static bool match_entry(char *path, char *name)
{
    char first = *name;
    *name = '\0';
    DIR *folder = opendir(*path ? path : ".");
    *name = first;
    bool is_found = false;
    for (struct dirent *entry; folder && (entry = readdir(folder)) != NULL;)
        if (strcasecmp(entry->d_name, name) == 0 &&
            (!is_found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name));
            is_found = true;
        }
    if (folder)
        closedir(folder);
    return is_found;
}

bool import_match_case(char *path, size_t start)
{
    bool has_changed = false, exists = true;
    for (char *name = path + start; *name && exists; name += strspn(name, "/")) {
        char *end = name + strcspn(name, "/"), after = *end;
        *end = '\0';
        struct stat status;
        if (lstat(path, &status) != 0) {
            exists = match_entry(path, name);
            has_changed |= exists;
        }
        *end = after;
        name = end;
    }
    return has_changed;
}

long import_core_count(void)
{
    return sysconf(_SC_NPROCESSORS_ONLN);
}

// The threads of C11 are missing on macOS.
typedef pthread_t thread_handle;
typedef void *thread_result;

static bool start(thread_handle *handle, thread_result (*entry)(void *), void *argument)
{
    return pthread_create(handle, NULL, entry, argument) == 0;
}

static void join(thread_handle handle)
{
    pthread_join(handle, NULL);
}

struct import_event {
    pthread_mutex_t lock;
    pthread_cond_t change;
    bool is_set;
};

import_event *import_event_create(void)
{
    import_event *event = calloc(1, sizeof *event);
    if (event && pthread_mutex_init(&event->lock, NULL) == 0) {
        if (pthread_cond_init(&event->change, NULL) == 0)
            return event;
        pthread_mutex_destroy(&event->lock);
    }
    free(event);
    return NULL;
}

void import_event_set(import_event *event)
{
    pthread_mutex_lock(&event->lock);
    event->is_set = true;
    pthread_cond_signal(&event->change);
    pthread_mutex_unlock(&event->lock);
}

void import_event_wait(import_event *event)
{
    pthread_mutex_lock(&event->lock);
    while (!event->is_set)
        pthread_cond_wait(&event->change, &event->lock);
    event->is_set = false;
    pthread_mutex_unlock(&event->lock);
}

void import_event_destroy(import_event *event)
{
    pthread_cond_destroy(&event->change);
    pthread_mutex_destroy(&event->lock);
    free(event);
}

#endif

struct import_thread {
    void (*run)(void *user);
    void *user;
    thread_handle handle;
};

static thread_result enter(void *argument)
{
    const import_thread *thread = argument;
    thread->run(thread->user);
    return 0;
}

import_thread *import_thread_start(void (*run)(void *user), void *user)
{
    import_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (import_thread){.run = run, .user = user};
    if (start(&thread->handle, enter, thread))
        return thread;
    free(thread);
    return NULL;
}

void import_thread_join(import_thread *thread)
{
    join(thread->handle);
    free(thread);
}
