// What a cooked file is made of: a header, and deflated blocks. docs/cooked.md has the format.
#ifndef CULET_IMPORT_COOKED_BLOCK_H
#define CULET_IMPORT_COOKED_BLOCK_H

#include "base/platform.h"
#include "cooked/stream.h"

#define COOKED_MAGIC "CULETMDL"

enum { COOKED_VERSION = 1, COOKED_MAGIC_SIZE = 8, COOKED_HEADER_SIZE = 52, COOKED_ENTRY_SIZE = 28 };

typedef struct cooked_block {
    uint64_t page_bytes;   // which come before it
    uint64_t stored, size; // deflated, and not
    uint32_t checksum;     // of what is stored
    uint64_t offset;       // of its pages; this follows from the blocks before it
} cooked_block;

typedef struct cooked_header {
    uint32_t version;
    uint64_t file_size;
    cooked_block tables; // the last block
} cooked_header;

extern const char cooked_is_corrupt[]; // the cause if one is wrong
uint32_t cooked_checksum(const void *bytes, size_t size);
bool cooked_ends_in_checksum(const uint8_t *bytes, size_t size);

void cooked_entry(cooked_stream *s, cooked_block *block);

// The stream must be at its start. Reading checks neither the magic bytes nor the checksum.
void cooked_header_fields(cooked_stream *s, cooked_header *header);

// Replaces what has been written with what is to be stored, and describes that. Unless it
// `compresses`, it is only framed, which is faster to read.
void cooked_deflate(cooked_stream *s, bool compresses, cooked_block *block);

// A stream that reads the block into `memory`, or has failed. Any thread may call this.
cooked_stream cooked_inflate(const import_file *file, const cooked_block *block,
                             import_arena *memory);

#endif
