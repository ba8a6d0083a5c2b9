#define _XOPEN_SOURCE 700

#include "platform.h"

#include <stdlib.h>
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

void platform_set_variable(const char *name, const char *value)
{
    setenv(name, value, 1);
}

double platform_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool platform_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}
