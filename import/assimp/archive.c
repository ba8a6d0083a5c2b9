#include "assimp/archive.h"

bool assimp_open_archive(assimp_reader *reader, zip_archive *archive)
{
    assimp_bytes file = reader->source.bytes;
    if (!zip_open(file.data, file.size, reader->scratch, archive, &reader->failure))
        return false;
    uint64_t size = 0;
    for (size_t i = 0; i < archive->count; i++)
        size += archive->members[i].size;
    return import_charge_unpacking(&reader->budget, size, &reader->failure);
}

const char *assimp_unpack_text(assimp_reader *reader, const zip_member *member)
{
    uint8_t *text = assimp_scratch(reader, (size_t)member->size + 1, 1);
    return text && zip_unpack(member, text, &reader->failure) ? (const char *)text : NULL;
}
