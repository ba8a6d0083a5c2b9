#include "model/choice.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// `count` if there is none.
static uint32_t find(const char *const *names, uint32_t count, const char *wanted)
{
    if (!*wanted)
        return count;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(names[i], wanted) == 0)
            return i;
    unsigned long long index = strtoull(wanted, NULL, 10);
    return wanted[strspn(wanted, "0123456789")] == '\0' && index < count ? (uint32_t)index : count;
}

bool model_choose(const char *kind, const char *const *names, uint32_t count, const char *wanted,
                  uint32_t *index, import_failure *failure)
{
    if (!wanted)
        return true;
    uint32_t found = find(names, count, wanted);
    if (found < count) {
        *index = found;
        return true;
    }

    enum { MOST_LISTED = 6, ENTRY_SIZE = 56 };
    char list[MOST_LISTED * ENTRY_SIZE] = "none";
    char *at = list;
    for (uint32_t i = 0; i < count && i < MOST_LISTED; i++)
        at += snprintf(at, ENTRY_SIZE, "%s%" PRIu32 " \"%.40s\"", i > 0 ? ", " : "", i, names[i]);
    return import_fail(failure, CULET_ERROR_ARGUMENT, "there is no %s \"%.80s\"; the file has %s%s",
                       kind, wanted, list, count > MOST_LISTED ? " and more" : "");
}
