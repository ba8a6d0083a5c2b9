#define _XOPEN_SOURCE 700

#include "platform.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void (*_Atomic interrupt_cleanup)(void);

static void clean_up(void)
{
    void (*cleanup)(void) = interrupt_cleanup;
    if (cleanup)
        cleanup();
}

path_kind platform_path_kind(const char *path)
{
    return platform_identify(path, &(file_id){0});
}

#ifdef _WIN32

// utf8.manifest makes UTF-8 the code page of the process, so the narrow functions take it.
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <psapi.h>

enum { LONGEST_PATH = 3 * 32768, MAY_WRITE = 2 };

static UINT console_code_page;

// The console has a code page of its own, which outlives the program.
__attribute__((constructor)) static void make_console_utf8(void)
{
    console_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
}

__attribute__((destructor)) static void restore_console(void)
{
    SetConsoleOutputCP(console_code_page);
}

static void set_errno(void)
{
    DWORD cause = GetLastError();
    if (cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND)
        errno = ENOENT;
    else
        errno = cause == ERROR_FILE_EXISTS ? EEXIST : EACCES;
}

// Opens a file, folder or device only to ask about it.
static HANDLE look_at(const char *path)
{
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

path_kind platform_identify(const char *path, file_id *id)
{
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE) {
        set_errno();
        return PATH_MISSING;
    }
    path_kind kind = PATH_OTHER;
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts)) {
        kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
        *id = (file_id){facts.dwVolumeSerialNumber,
                        (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
    }
    CloseHandle(file);
    return kind;
}

uint64_t platform_file_size(const char *path)
{
    struct _stat64 status;
    return _stat64(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

int platform_compare_names(const char *one, const char *other)
{
    WCHAR a[MAX_PATH + 1] = {0}, b[MAX_PATH + 1] = {0};
    MultiByteToWideChar(CP_UTF8, 0, one, -1, a, MAX_PATH);
    MultiByteToWideChar(CP_UTF8, 0, other, -1, b, MAX_PATH);
    return CompareStringOrdinal(a, -1, b, -1, TRUE) - CSTR_EQUAL;
}

// NULL if nothing is there.
static char *final_path(const char *path)
{
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    char name[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleA(file, name, sizeof name, 0);
    CloseHandle(file);
    if (length == 0 || length >= sizeof name)
        return NULL;
    // The prefix \\?\ would forbid '/'. A share comes as \\?\UNC\server, and is \\server without.
    char *start = name + strlen("\\\\?\\");
    if (strncmp(start, "UNC\\", 4) == 0) {
        start += 2;
        *start = '\\';
    }
    return _strdup(start);
}

char *platform_resolve_path(const char *path)
{
    char *resolved = final_path(path);
    if (!resolved)
        resolved = _fullpath(NULL, path, 0);
    for (char *at = resolved; at && (at = strchr(at, '\\'));)
        *at = '/';
    return resolved;
}

static bool is_open_as(HANDLE file, FILE *stream)
{
    BY_HANDLE_FILE_INFORMATION a, b;
    return GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &a) &&
           GetFileInformationByHandle(handle_of(stream), &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

FILE *platform_standard_stream(const char *path)
{
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    FILE *stream = is_open_as(file, stdout) ? stdout : is_open_as(file, stderr) ? stderr : NULL;
    CloseHandle(file);
    return stream;
}

bool platform_may_write(const char *path)
{
    return platform_path_kind(path) == PATH_OTHER || _access(path, MAY_WRITE) == 0;
}

// The handler has a thread of its own, which waits here while interrupts are deferred or files
// are being created.
static SRWLOCK interrupt_lock = SRWLOCK_INIT;

FILE *platform_create_file(const char *path)
{
    AcquireSRWLockShared(&interrupt_lock);
    HANDLE file = CreateFileA(path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                              CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE)
        set_errno();
    ReleaseSRWLockShared(&interrupt_lock);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    return _fdopen(_open_osfhandle((intptr_t)file, _O_WRONLY), "wb");
}

// The new file has the permissions that its folder hands down.
void platform_copy_permissions(const char *source, const char *target)
{
    (void)source, (void)target;
}

bool platform_replace_file(const char *source, const char *target)
{
    if (MoveFileExA(source, target, MOVEFILE_REPLACE_EXISTING))
        return true;
    set_errno();
    return false;
}

void platform_remove_file(const char *path)
{
    _unlink(path);
}

void platform_defer_interrupts(void)
{
    AcquireSRWLockExclusive(&interrupt_lock);
}

void platform_resume_interrupts(void)
{
    ReleaseSRWLockExclusive(&interrupt_lock);
}

static BOOL WINAPI clean_up_and_die(DWORD event)
{
    (void)event;
    AcquireSRWLockExclusive(&interrupt_lock);
    clean_up();
    restore_console();
    return FALSE; // on to the default handler, which ends the process
}

void platform_on_interrupt(void (*cleanup)(void))
{
    interrupt_cleanup = cleanup;
    SetConsoleCtrlHandler(clean_up_and_die, FALSE); // so that it is listed once
    SetConsoleCtrlHandler(clean_up_and_die, TRUE);
}

double platform_clock_ms(void)
{
    LARGE_INTEGER now, per_second;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&per_second);
    return (double)now.QuadPart * 1e3 / (double)per_second.QuadPart;
}

void platform_sleep_ms(double ms)
{
    Sleep((DWORD)ms);
}

uint64_t platform_peak_bytes(void)
{
    PROCESS_MEMORY_COUNTERS counters = {0};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

unsigned long platform_process_id(void)
{
    return GetCurrentProcessId();
}

void platform_set_variable(const char *name, const char *value)
{
    _putenv_s(name, value);
}

bool platform_is_terminal(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

#else

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

path_kind platform_identify(const char *path, file_id *id)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return PATH_MISSING;
    *id = (file_id){status.st_dev, status.st_ino};
    if (S_ISDIR(status.st_mode))
        return PATH_FOLDER;
    return S_ISREG(status.st_mode) ? PATH_FILE : PATH_OTHER;
}

uint64_t platform_file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

int platform_compare_names(const char *one, const char *other)
{
    return strcmp(one, other);
}

static char *resolve_missing_file(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char *folder = slash ? strndup(path, (size_t)(name - path)) : strdup(".");
    char *real_folder = folder ? realpath(folder, NULL) : NULL;
    size_t size = real_folder ? strlen(real_folder) + strlen(name) + 2 : 0;
    char *resolved = real_folder ? malloc(size) : NULL;
    if (resolved)
        snprintf(resolved, size, "%s/%s", real_folder[1] ? real_folder : "", name);
    free(real_folder);
    free(folder);
    return resolved;
}

char *platform_resolve_path(const char *path)
{
    char *resolved = realpath(path, NULL);
    return resolved || errno != ENOENT ? resolved : resolve_missing_file(path);
}

static bool is_open_as(const struct stat *file, FILE *stream)
{
    struct stat opened;
    return fstat(fileno(stream), &opened) == 0 && opened.st_dev == file->st_dev &&
           opened.st_ino == file->st_ino;
}

FILE *platform_standard_stream(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return NULL;
    if (is_open_as(&file, stdout))
        return stdout;
    return is_open_as(&file, stderr) ? stderr : NULL;
}

bool platform_may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

// 0, DEFERRING, or the signal that has come. A mask would not do, as any thread may take a signal.
static _Atomic int interrupt_state;
enum { DEFERRING = -1 };

static _Atomic int creating_threads;

// While another thread ends the process.
static void wait_for_the_end(void)
{
    for (;;)
        pause();
}

// The handler waits for the threads that are in here, so it must not run on one of them, and they
// must need no lock that it may have interrupted.
static int create_unless_interrupted(const char *path)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    creating_threads++;
    bool is_interrupted = interrupt_state > 0;
    int file = is_interrupted ? -1 : open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    creating_threads--;
    if (is_interrupted)
        wait_for_the_end();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return file;
}

FILE *platform_create_file(const char *path)
{
    int file = create_unless_interrupted(path);
    FILE *stream = file < 0 ? NULL : fdopen(file, "wb");
    if (file >= 0 && !stream) {
        close(file);
        unlink(path);
        errno = ENOMEM;
    }
    return stream;
}

void platform_copy_permissions(const char *source, const char *target)
{
    struct stat status;
    if (stat(source, &status) == 0)
        chmod(target, status.st_mode & 0777); // some file systems have no permissions to keep
}

bool platform_replace_file(const char *source, const char *target)
{
    return rename(source, target) == 0;
}

void platform_remove_file(const char *path)
{
    unlink(path);
}

void platform_defer_interrupts(void)
{
    if (atomic_exchange(&interrupt_state, DEFERRING) != 0)
        wait_for_the_end();
}

void platform_resume_interrupts(void)
{
    int number = atomic_exchange(&interrupt_state, 0);
    if (number != DEFERRING)
        raise(number);
}

static void clean_up_and_die(int number)
{
    if (atomic_exchange(&interrupt_state, number) != 0)
        return;
    while (creating_threads > 0)
        poll(NULL, 0, 1);
    clean_up();
    signal(number, SIG_DFL);
    raise(number);
}

void platform_on_interrupt(void (*cleanup)(void))
{
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    interrupt_cleanup = cleanup;
    struct sigaction action = {.sa_handler = clean_up_and_die, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        struct sigaction inherited;
        if (sigaction(fatal[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); // so that a file past the size limit is a failed write
}

double platform_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void platform_sleep_ms(double ms)
{
    int64_t ns = (int64_t)(ms * 1e6);
    nanosleep(&(struct timespec){ns / 1000000000, ns % 1000000000}, NULL);
}

uint64_t platform_peak_bytes(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (uint64_t)usage.ru_maxrss << 10;
}

unsigned long platform_process_id(void)
{
    return (unsigned long)getpid();
}

void platform_set_variable(const char *name, const char *value)
{
    setenv(name, value, 1);
}

bool platform_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

#endif
