#include "assimp/archive.h"

#define MINIZ_NO_ZLIB_COMPATIBLE_NAMES
#include <miniz/miniz.h>
#include <string.h>

static bool fail(assimp_reader *reader, mz_zip_archive *zip)
{
    mz_zip_error cause = mz_zip_peek_last_error(zip);
    if (cause == MZ_ZIP_ALLOC_FAILED)
        return assimp_out_of_memory(reader);
    return assimp_fail(reader, CULET_ERROR_FORMAT, "is cut off or broken, or no ZIP archive: %s",
                       mz_zip_get_error_string(cause));
}

static bool open_source(assimp_reader *reader, mz_zip_archive *zip)
{
    assimp_bytes file = reader->source.bytes;
    return mz_zip_reader_init_mem(zip, file.data, file.size, 0) || fail(reader, zip);
}

static bool read_member(assimp_reader *reader, mz_zip_archive *zip, const char *ending,
                        assimp_member *member)
{
    mz_zip_archive_file_stat entry;
    if (!mz_zip_reader_file_stat(zip, member->index, &entry))
        return fail(reader, zip);
    uint64_t size = entry.m_uncomp_size;
    if (!assimp_within_limit(reader, size, UINT32_MAX - 1, "bytes in one part") ||
        !import_charge_unpacking(&reader->budget, size, &reader->failure))
        return false;
    size_t name_size = strlen(entry.m_filename) + 1;
    bool is_wanted = assimp_ends_with(entry.m_filename, ending);
    char *name = assimp_scratch(reader, name_size + (is_wanted ? size + 1 : 0), 1);
    if (!name)
        return false;
    member->name = memcpy(name, entry.m_filename, name_size);
    member->text = is_wanted ? name + name_size : NULL;
    member->is_empty = size == 0;
    return !is_wanted ||
           mz_zip_reader_extract_to_mem(zip, member->index, name + name_size, size, 0) ||
           fail(reader, zip);
}

bool assimp_read_archive(assimp_reader *reader, const char *ending, assimp_archive *archive)
{
    mz_zip_archive zip = {0};
    if (!open_source(reader, &zip))
        return false;
    archive->count = mz_zip_reader_get_num_files(&zip);
    archive->members = assimp_scratch(reader, archive->count, sizeof *archive->members);
    for (uint32_t i = 0; i < archive->count && !assimp_failed(reader); i++) {
        archive->members[i].index = i;
        read_member(reader, &zip, ending, &archive->members[i]);
    }
    mz_zip_end(&zip);
    return !assimp_failed(reader);
}

bool assimp_replace_member(assimp_reader *reader, const assimp_member *member, const char *text)
{
    mz_zip_archive from = {0}, to = {0};
    if (!open_source(reader, &from))
        return false;
    bool is_written = mz_zip_writer_init_heap(&to, 0, 0);
    for (uint32_t i = 0; is_written && i < mz_zip_reader_get_num_files(&from); i++)
        is_written = i == member->index ? mz_zip_writer_add_mem(&to, member->name, text,
                                                                strlen(text), MZ_NO_COMPRESSION)
                                        : mz_zip_writer_add_from_zip_reader(&to, &from, i);
    void *bytes = NULL;
    size_t size = 0;
    if (!is_written || !mz_zip_writer_finalize_heap_archive(&to, &bytes, &size))
        fail(reader, &to);
    uint8_t *kept = assimp_scratch(reader, size, 1);
    if (kept && bytes)
        reader->source.bytes = (assimp_bytes){memcpy(kept, bytes, size), size};
    mz_free(bytes);
    mz_zip_end(&to);
    mz_zip_end(&from);
    return !assimp_failed(reader);
}
