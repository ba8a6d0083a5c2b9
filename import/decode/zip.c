#include "decode/zip.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

// The sizes of the records, without what follows them.
enum { LOCAL = 30, ENTRY = 46, END = 22, LOCATOR64 = 20, END64 = 56 };

enum {
    LOCAL_MARK = 0x04034B50,
    ENTRY_MARK = 0x02014B50,
    END_MARK = 0x06054B50,
    LOCATOR64_MARK = 0x07064B50,
    END64_MARK = 0x06064B50,
};

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

static uint64_t get(const uint8_t *at, int size)
{
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | at[size];
    return value;
}

// NULL unless the file has a whole record with that mark there.
static const uint8_t *record_at(span file, uint64_t offset, uint64_t size, uint32_t mark)
{
    bool fits = offset <= file.size && size <= file.size - offset;
    return fits && get(file.bytes + offset, 4) == mark ? file.bytes + offset : NULL;
}

static bool refuse(import_failure *failure)
{
    return import_fail(failure, CULET_ERROR_FORMAT, "its ZIP archive is cut off or broken");
}

// ---- Reading ------------------------------------------------------------------------------------

// A comment of up to 65,535 bytes may follow the last record.
static bool find_directory(span file, uint64_t *offset, uint64_t *count)
{
    for (size_t back = END; back <= file.size && back <= END + UINT16_MAX; back++) {
        const uint8_t *end = record_at(file, file.size - back, END, END_MARK);
        if (!end)
            continue;
        const uint8_t *locator =
            record_at(file, file.size - back - LOCATOR64, LOCATOR64, LOCATOR64_MARK);
        const uint8_t *wide =
            locator ? record_at(file, get(locator + 8, 8), END64, END64_MARK) : NULL;
        *count = wide ? get(wide + 32, 8) : get(end + 10, 2);
        *offset = wide ? get(wide + 48, 8) : get(end + 16, 4);
        return *count <= file.size / ENTRY;
    }
    return false;
}

// Each of the numbers that is all ones is among the extra fields, in 64 bits.
static void widen(span extra, uint64_t numbers[3])
{
    for (size_t at = 0; at + 4 <= extra.size; at += 4 + get(extra.bytes + at + 2, 2)) {
        size_t next = at + 4;
        for (int i = 0; i < 3 && get(extra.bytes + at, 2) == 1; i++)
            if (numbers[i] == UINT32_MAX && next + 8 <= extra.size) {
                numbers[i] = get(extra.bytes + next, 8);
                next += 8;
            }
    }
}

static bool read_entry(span file, uint64_t *offset, import_arena *memory, zip_member *member,
                       import_failure *failure)
{
    const uint8_t *entry = record_at(file, *offset, ENTRY, ENTRY_MARK);
    if (!entry)
        return refuse(failure);
    size_t name_size = get(entry + 28, 2), extra_size = get(entry + 30, 2);
    *offset += ENTRY + name_size + extra_size + get(entry + 32, 2);
    if (*offset > file.size)
        return refuse(failure);
    enum { SIZE, PACKED_SIZE, START };
    uint64_t numbers[3] = {get(entry + 24, 4), get(entry + 20, 4), get(entry + 42, 4)};
    widen((span){entry + ENTRY + name_size, extra_size}, numbers);
    const uint8_t *local = record_at(file, numbers[START], LOCAL, LOCAL_MARK);
    uint64_t start = local ? numbers[START] + LOCAL + get(local + 26, 2) + get(local + 28, 2) : 0;
    if (!local || start > file.size || numbers[PACKED_SIZE] > file.size - start)
        return refuse(failure);

    char *name = import_arena_alloc(memory, name_size + 1, 1);
    if (!name)
        return import_fail(failure, CULET_ERROR_MEMORY, "out of memory");
    memcpy(name, entry + ENTRY, name_size);
    uint64_t method = get(entry + 10, 2);
    if (entry[8] & 1 || (method != 0 && method != Z_DEFLATED))
        return import_fail(failure, CULET_ERROR_FORMAT,
                           "its part \"%.200s\" is encrypted, or packed otherwise than by Deflate",
                           name);
    if (numbers[SIZE] >= UINT32_MAX || numbers[PACKED_SIZE] >= UINT32_MAX)
        return import_fail(failure, CULET_ERROR_LIMIT, "its part \"%.200s\" has 4 GiB or more",
                           name);
    *member = (zip_member){name,
                           file.bytes + start,
                           (uint32_t)numbers[PACKED_SIZE],
                           (uint32_t)numbers[SIZE],
                           (uint32_t)get(entry + 16, 4),
                           method != 0};
    return true;
}

bool zip_open(const uint8_t *bytes, size_t size, import_arena *memory, zip_archive *archive,
              import_failure *failure)
{
    span file = {bytes, size};
    uint64_t offset, count;
    if (!find_directory(file, &offset, &count))
        return record_at(file, 0, 4, LOCAL_MARK)
                   ? refuse(failure)
                   : import_fail(failure, CULET_ERROR_FORMAT,
                                 "is not a ZIP archive, as it must be");
    *archive = (zip_archive){import_arena_alloc(memory, count, sizeof(zip_member)), count};
    if (!archive->members)
        return import_fail(failure, CULET_ERROR_MEMORY, "out of memory");
    for (size_t i = 0; i < count; i++)
        if (!read_entry(file, &offset, memory, &archive->members[i], failure))
            return false;
    return true;
}

static int inflate_member(const zip_member *member, uint8_t *bytes)
{
    z_stream stream = {.next_in = member->packed, .avail_in = member->packed_size};
    stream.next_out = bytes;
    stream.avail_out = member->size;
    int status = inflateInit2(&stream, -MAX_WBITS);
    if (status == Z_OK)
        status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    return status;
}

bool zip_unpack(const zip_member *member, uint8_t *bytes, import_failure *failure)
{
    if (!member->is_deflated && member->size == member->packed_size)
        memcpy(bytes, member->packed, member->size);
    if (member->is_deflated && inflate_member(member, bytes) == Z_MEM_ERROR)
        return import_fail(failure, CULET_ERROR_MEMORY, "out of memory");
    return crc32(0, bytes, member->size) == member->checksum ||
           import_fail(failure, CULET_ERROR_FORMAT, "its part \"%.200s\" is broken", member->name);
}

// ---- Writing ------------------------------------------------------------------------------------

void zip_store(zip_member *member, const uint8_t *bytes, uint32_t size)
{
    *member = (zip_member){member->name, bytes, size, size, (uint32_t)crc32(0, bytes, size), false};
}

static void put(uint8_t *at, int size, uint64_t value)
{
    for (int i = 0; i < size; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

// A member's header and its entry in the directory have these fields in common.
static void describe(uint8_t *at, const zip_member *member)
{
    put(at, 2, 20); // the version that reads it
    put(at + 4, 2, member->is_deflated ? Z_DEFLATED : 0);
    put(at + 10, 4, member->checksum);
    put(at + 14, 4, member->packed_size);
    put(at + 18, 4, member->size);
    put(at + 22, 2, strlen(member->name));
}

uint8_t *zip_write(const zip_archive *archive, import_arena *memory, size_t *size,
                   import_failure *failure)
{
    const zip_member *first = archive->members, *end = first + archive->count;
    uint64_t directory = 0, directory_size = 0;
    for (const zip_member *member = first; member < end; member++) {
        directory += LOCAL + strlen(member->name) + member->packed_size;
        directory_size += ENTRY + strlen(member->name);
    }
    if (archive->count >= UINT16_MAX || directory + directory_size + END >= UINT32_MAX) {
        import_fail(failure, CULET_ERROR_LIMIT, "has 65,535 parts or 4 GiB of them, or more");
        return NULL;
    }
    *size = directory + directory_size + END;
    uint8_t *bytes = import_arena_alloc(memory, *size, 1);
    if (!bytes) {
        import_fail(failure, CULET_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    uint8_t *local = bytes, *entry = bytes + directory;
    for (const zip_member *member = first; member < end; member++) {
        size_t name_size = strlen(member->name);
        put(local, 4, LOCAL_MARK);
        describe(local + 4, member);
        memcpy(local + LOCAL, member->name, name_size);
        memcpy(local + LOCAL + name_size, member->packed, member->packed_size);
        put(entry, 4, ENTRY_MARK);
        describe(entry + 6, member);
        put(entry + 42, 4, (uint64_t)(local - bytes));
        memcpy(entry + ENTRY, member->name, name_size);
        local += LOCAL + name_size + member->packed_size;
        entry += ENTRY + name_size;
    }
    put(entry, 4, END_MARK);
    put(entry + 8, 2, archive->count);
    put(entry + 10, 2, archive->count);
    put(entry + 12, 4, directory_size);
    put(entry + 16, 4, directory);
    return bytes;
}
