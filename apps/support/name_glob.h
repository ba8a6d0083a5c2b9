#ifndef APPS_NAME_GLOB_H
#define APPS_NAME_GLOB_H

#include <stdbool.h>

// Whether all of a UTF-8 name matches. `*` is any text, `?` any character, and `[a-z_]` or `[!0-9]`
// one that is or is not in a set. A `\` takes the next character as it is, and so is a `[` that is
// never closed. The time is at most in proportion to the product of the two lengths.
bool glob_matches(const char *glob, const char *name);

#endif
