// All that the programs need from the operating system beyond standard C. Paths are UTF-8, and
// failures are left in errno.
#ifndef APPS_PLATFORM_H
#define APPS_PLATFORM_H

#include <stdbool.h>
#include <stdio.h>

#define PLATFORM_LIST_SEPARATOR ':'

typedef enum path_kind { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_OTHER } path_kind;

// Follows links. PATH_OTHER is a device, a pipe or a socket.
path_kind platform_path_kind(const char *path);

void platform_set_variable(const char *name, const char *value);

// A steady clock.
double platform_seconds(void);

bool platform_is_terminal(FILE *stream);

#endif
