#include "assimp/stl.h"

#include <inttypes.h>
#include <string.h>

enum { HEADER_BYTES = 84, FACET_BYTES = 50, LAST_LINE_BYTES = 2048 };

static bool inspect_text(assimp_reader *reader, assimp_bytes *bytes)
{
    char *text = (char *)bytes->data;
    text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    text += strspn(text, " \t\r\n");
    *bytes = (assimp_bytes){(uint8_t *)text, strlen(text)};
    if (strncmp(text, "solid", strlen("solid")) != 0)
        return assimp_fail(reader, CULET_ERROR_FORMAT, "is not an STL file, as text or binary");
    size_t tail = bytes->size < LAST_LINE_BYTES ? bytes->size : LAST_LINE_BYTES;
    return strstr(text + bytes->size - tail, "endsolid") ||
           assimp_fail(reader, CULET_ERROR_FORMAT, "is cut off: it lacks \"endsolid\"");
}

bool assimp_inspect_stl(assimp_reader *reader)
{
    assimp_bytes *bytes = &reader->source.bytes;
    if (bytes->size < HEADER_BYTES)
        return inspect_text(reader, bytes);
    uint64_t count = 0, room = (bytes->size - HEADER_BYTES) / FACET_BYTES;
    for (int i = 1; i <= 4; i++)
        count = count << 8 | bytes->data[HEADER_BYTES - i];
    if (count <= room) {
        bytes->size = HEADER_BYTES + FACET_BYTES * count;
        return true;
    }
    if (!memchr(bytes->data, 0, HEADER_BYTES))
        return inspect_text(reader, bytes);
    return assimp_fail(reader, CULET_ERROR_FORMAT,
                       "is cut off, or no STL file: it counts %" PRIu64
                       " facets, and holds %" PRIu64,
                       count, room);
}
