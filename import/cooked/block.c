#include "cooked/block.h"

#include "base/file.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

// Higher levels take several times as long, for a few percent. No deflated data can grow more.
enum { LEVEL = 4, MOST_GROWTH = 1032 };

const char cooked_is_corrupt[] = "is corrupt: its checksum is wrong";

uint32_t cooked_checksum(const void *bytes, size_t size)
{
    return libdeflate_crc32(0, bytes, size);
}

void cooked_entry(cooked_stream *s, cooked_block *block)
{
    cooked_u64(s, &block->page_bytes);
    cooked_u64(s, &block->stored);
    cooked_u64(s, &block->size);
    cooked_u32(s, &block->checksum);
    cooked_expect(
        s, block->stored > 0 && block->size > 0 && block->size / MOST_GROWTH <= block->stored,
        "has a block of an impossible size");
}

void cooked_header_fields(cooked_stream *s, cooked_header *header)
{
    uint8_t *magic = cooked_take(s, COOKED_MAGIC_SIZE);
    if (magic)
        memcpy(magic, COOKED_MAGIC, COOKED_MAGIC_SIZE);
    cooked_u32(s, &header->version);
    cooked_u64(s, &header->file_size);
    cooked_entry(s, &header->tables);
    uint32_t checksum = cooked_is_sound(s) ? cooked_checksum(s->bytes, s->at) : 0;
    cooked_u32(s, &checksum);
}

void cooked_deflate(cooked_stream *s, bool compresses, cooked_block *block)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(compresses ? LEVEL : 0);
    size_t room = libdeflate_deflate_compress_bound(NULL, s->at);
    uint8_t *stored = malloc(room);
    if (cooked_expect_memory(s, compressor && stored)) {
        size_t size = libdeflate_deflate_compress(compressor, s->bytes, s->at, stored, room);
        block->stored = size;
        block->size = s->at;
        block->checksum = cooked_checksum(stored, size);
        uint8_t *plain = s->bytes;
        s->bytes = stored;
        s->at = s->end = size;
        stored = plain;
    }
    free(stored);
    libdeflate_free_compressor(compressor);
}

static void *allocate(uint64_t size)
{
    return size == (size_t)size ? malloc((size_t)size) : NULL;
}

static void inflate_stored(cooked_stream *s, const uint8_t *stored, const cooked_block *block)
{
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    s->bytes = allocate(block->size);
    if (cooked_expect_memory(s, decompressor && s->bytes) &&
        cooked_expect(s,
                      libdeflate_deflate_decompress(decompressor, stored, (size_t)block->stored,
                                                    s->bytes, (size_t)block->size,
                                                    NULL) == LIBDEFLATE_SUCCESS,
                      "cannot be inflated"))
        s->end = (size_t)block->size;
    libdeflate_free_decompressor(decompressor);
}

cooked_stream cooked_inflate(const import_file *file, const cooked_block *block,
                             import_arena *memory)
{
    cooked_stream s = {.memory = memory};
    size_t size = (size_t)block->stored;
    uint8_t *stored = allocate(block->stored);
    const char *cause =
        stored ? import_file_read(file, block->offset + block->page_bytes, stored, size) : NULL;
    if (cause)
        cooked_fail(&s, CULET_ERROR_FILE, cause);
    if (cooked_expect_memory(&s, stored != NULL) &&
        cooked_expect(&s, cooked_checksum(stored, size) == block->checksum, cooked_is_corrupt))
        inflate_stored(&s, stored, block);
    free(stored);
    return s;
}

bool cooked_ends_in_checksum(const uint8_t *bytes, size_t size)
{
    enum { OF_ANY_DATA_WITH_ITS_OWN = 0x2144DF1C }; // a property of CRC-32
    return cooked_checksum(bytes, size) == OF_ANY_DATA_WITH_ITS_OWN;
}
