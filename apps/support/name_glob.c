#include "name_glob.h"

#include <stdint.h>
#include <string.h>

// The character's bytes as one number, which orders characters as their code points do.
static uint32_t take_character(const char **text)
{
    uint32_t bytes = (unsigned char)*(*text)++;
    for (int more = 0; more < 3 && (**text & 0xc0) == 0x80; more++)
        bytes = bytes << 8 | (unsigned char)*(*text)++;
    return bytes;
}

static uint32_t take_literal(const char **glob)
{
    *glob += **glob == '\\' && (*glob)[1];
    return take_character(glob);
}

// Steps over a set, unless it is never closed. A `]` that comes first is a member.
static bool take_set(const char **glob, uint32_t character, bool *matches)
{
    const char *at = *glob + 1;
    bool negated = *at == '!' || *at == '^', is_member = false;
    at += negated;
    for (const char *first = at; *at && (*at != ']' || at == first);) {
        uint32_t low = take_literal(&at), high = low;
        if (at[0] == '-' && at[1] && at[1] != ']') {
            at++;
            high = take_literal(&at);
        }
        is_member |= low <= character && character <= high;
    }
    if (!*at)
        return false;
    *glob = at + 1;
    *matches = is_member != negated;
    return true;
}

// `*unclosed` is the first `[` that was found to open no set, after which none does.
static bool take_one(const char **glob, const char **unclosed, uint32_t character)
{
    if (**glob == '?') {
        ++*glob;
        return true;
    }
    if (**glob == '[' && *glob < *unclosed) {
        bool matches;
        if (take_set(glob, character, &matches))
            return matches;
        *unclosed = *glob;
    }
    return **glob && take_literal(glob) == character;
}

// After a mismatch, only the latest star needs to take more: it can take all that earlier ones can.
bool glob_matches(const char *glob, const char *name)
{
    const char *after_star = NULL, *star_took_to = NULL, *unclosed = glob + strlen(glob);
    while (*name) {
        if (*glob == '*') {
            after_star = ++glob;
            star_took_to = name;
        } else if (!take_one(&glob, &unclosed, take_character(&name))) {
            if (!after_star)
                return false;
            take_character(&star_took_to);
            glob = after_star;
            name = star_took_to;
        }
    }
    return glob[strspn(glob, "*")] == '\0';
}
