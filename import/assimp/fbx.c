#include "assimp/fbx.h"

#include <string.h>

enum { MAX_DEPTH = 64 };

static bool refuse(assimp_reader *reader)
{
    return assimp_fail(reader, CULET_ERROR_FORMAT, "is cut off or broken, or no FBX file");
}

static bool inspect_text(assimp_reader *reader, const char *text)
{
    uint32_t depth = 0;
    for (const char *at = strpbrk(text, "{};\""); at; at = at ? strpbrk(at + 1, "{};\"") : NULL) {
        if (*at == ';' || *at == '"')
            at = *at == ';' ? strpbrk(at, "\r\n") : strchr(at + 1, '"');
        else if (*at == '}' && depth == 0)
            return refuse(reader);
        else if (*at == '}')
            depth--;
        else if (!assimp_within_limit(reader, ++depth, MAX_DEPTH, "levels of records or more"))
            return false;
    }
    return (depth == 0 && strstr(text, "Connections:")) || refuse(reader);
}

typedef struct binary_file {
    assimp_reader *reader;
    uint64_t at;
    int width; // of the numbers at the start of a record
} binary_file;

static uint64_t take(binary_file *file, int size)
{
    const assimp_bytes *bytes = &file->reader->source.bytes;
    uint64_t value = 0;
    if (file->at + (uint64_t)size > bytes->size)
        return refuse(file->reader);
    for (int i = size; i-- > 0;)
        value = value << 8 | bytes->data[file->at + (uint64_t)i];
    file->at += (uint64_t)size;
    return value;
}

// Its type is a letter, which for an array is in lower case.
static void skip_property(binary_file *file)
{
    static const char types[] = "CBYIFDLcb ifdl";
    static const uint8_t sizes[] = {1, 1, 2, 4, 4, 8, 8};
    char type = (char)take(file, 1);
    const char *known = type ? strchr(types, type) : NULL;
    size_t index = known ? (size_t)(known - types) : 0;
    uint64_t length = 0;
    if (type == 'S' || type == 'R') {
        length = take(file, 4);
    } else if (!known) {
        refuse(file->reader);
    } else if (index < sizeof sizes) {
        length = sizes[index];
    } else {
        uint64_t unpacked = take(file, 4) * sizes[index - sizeof sizes];
        take(file, 4); // whether it is packed
        length = take(file, 4);
        if (!assimp_failed(file->reader))
            import_charge_unpacking(&file->reader->budget, unpacked, &file->reader->failure);
    }
    file->at += length;
}

// A list ends where its parent does, or with a record of zeros.
static bool skip_records(binary_file *file, uint64_t limit, uint32_t depth)
{
    assimp_reader *reader = file->reader;
    assimp_within_limit(reader, depth, MAX_DEPTH, "levels of records or more");
    while (file->at < limit && !assimp_failed(reader)) {
        uint64_t end = take(file, file->width), count = take(file, file->width);
        take(file, file->width); // the bytes of its properties
        uint64_t name_length = take(file, 1);
        file->at += name_length;
        if (end == 0)
            break;
        for (; count > 0 && !assimp_failed(reader); count--)
            skip_property(file);
        if (end < file->at || end > limit)
            return refuse(reader);
        skip_records(file, end, depth + 1);
        file->at = end;
    }
    return !assimp_failed(reader);
}

bool assimp_inspect_fbx(assimp_reader *reader)
{
    enum { VERSION_OFFSET = 23, FIRST_WIDE_VERSION = 7500 };
    static const char mark[] = "Kaydara FBX Binary";
    const char *text = (const char *)reader->source.bytes.data;
    if (strncmp(text, mark, strlen(mark)) != 0)
        return inspect_text(reader, text);
    binary_file file = {.reader = reader, .at = VERSION_OFFSET};
    file.width = take(&file, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    return skip_records(&file, reader->source.bytes.size, 1);
}
