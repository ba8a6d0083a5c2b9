#define _XOPEN_SOURCE 700

#include "platform.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

path_kind platform_path_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return PATH_MISSING;
    if (S_ISDIR(status.st_mode))
        return PATH_FOLDER;
    return S_ISREG(status.st_mode) ? PATH_FILE : PATH_OTHER;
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

bool platform_replace_file(const char *source, const char *target)
{
    struct stat replaced;
    if (stat(target, &replaced) == 0)
        chmod(source, replaced.st_mode & 0777); // some file systems have no permissions to keep
    return rename(source, target) == 0;
}

void platform_remove_file(const char *path)
{
    unlink(path);
}

static void (*_Atomic interrupt_cleanup)(void);

static void clean_up_and_die(int number)
{
    void (*cleanup)(void) = interrupt_cleanup;
    if (cleanup)
        cleanup();
    signal(number, SIG_DFL);
    raise(number);
}

void platform_on_interrupt(void (*cleanup)(void))
{
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    interrupt_cleanup = cleanup;
    struct sigaction action = {.sa_handler = clean_up_and_die};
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
