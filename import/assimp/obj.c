#include "assimp/obj.h"

#include <string.h>

// The first statement from `line` on whose keyword is one of the letters, or NULL.
static char *find_statement(char *line, const char *letters)
{
    for (; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        if (line[0] && strchr(letters, line[0]) && (line[1] == ' ' || line[1] == '\t'))
            return line;
    }
    return NULL;
}

bool assimp_inspect_obj(assimp_reader *reader)
{
    char *text = (char *)reader->source.bytes.data;
    if (!find_statement(text, "flp"))
        for (char *name = find_statement(text, "og"); name; name = find_statement(name, "og"))
            *name = '#';
    return true;
}
