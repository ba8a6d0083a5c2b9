// ZIP archives in memory, with or without ZIP64's fields.
#ifndef CULET_IMPORT_DECODE_ZIP_H
#define CULET_IMPORT_DECODE_ZIP_H

#include "base/arena.h"
#include "base/message.h"

typedef struct zip_member {
    const char *name;
    const uint8_t *packed;
    uint32_t packed_size, size, checksum;
    bool is_deflated; // else stored
} zip_member;

typedef struct zip_archive {
    zip_member *members;
    size_t count;
} zip_archive;

// Reads the directory alone. The members point into `bytes`.
bool zip_open(const uint8_t *bytes, size_t size, import_arena *memory, zip_archive *archive,
              import_failure *failure);

// `bytes` has room for the member's size.
bool zip_unpack(const zip_member *member, uint8_t *bytes, import_failure *failure);

// Has a member hold these bytes, which must outlast it.
void zip_store(zip_member *member, const uint8_t *bytes, uint32_t size);

// Returns the bytes of the archive, or NULL.
uint8_t *zip_write(const zip_archive *archive, import_arena *memory, size_t *size,
                   import_failure *failure);

#endif
