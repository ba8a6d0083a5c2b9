#include "scene/weld.h"

#include <string.h>

enum {
    WORTHWHILE_SHARE = 8, // one vertex in so many must repeat
    MAX_PROBES = 32,      // a vertex that collides so often stays its own, which keeps this linear
};

// `table` has 2^bits entries, each a vertex plus 1, or 0.
static inline uint32_t first_like(const char *keys, size_t size, uint32_t vertex, uint32_t *table,
                                  uint32_t bits)
{
    const char *key = keys + size * vertex;
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, key + at, sizeof word);
        hash = (hash ^ hash >> 29 ^ word) * 0x9E3779B97F4A7C15U;
    }
    for (uint64_t probe = 0; probe < MAX_PROBES; probe++) {
        uint32_t *entry = &table[((hash >> (64 - bits)) + probe) & (((uint64_t)1 << bits) - 1)];
        if (*entry == 0)
            *entry = vertex + 1;
        if (*entry == vertex + 1 || memcmp(key, keys + size * (*entry - 1), size) == 0)
            return *entry - 1;
    }
    return vertex;
}

culet_result weld_keys(context *ctx, const void *keys, size_t size, uint32_t count,
                       index_array *firsts)
{
    uint32_t bits = 1;
    while ((uint64_t)1 << bits < (uint64_t)2 * count)
        bits++;
    TRY(ARRAY_RESERVE(ctx, firsts, count));
    uint32_t *table = memory_zeroed(ctx, (size_t)1 << bits, sizeof *table);
    if (!table)
        return CULET_ERROR_MEMORY;
    for (uint32_t vertex = 0; vertex < count; vertex++)
        firsts->items[vertex] = first_like(keys, size, vertex, table, bits);
    memory_free(ctx, table);
    firsts->count = count;
    return CULET_OK;
}

culet_result weld_positions(context *ctx, const float *positions, uint32_t count,
                            index_array *firsts)
{
    TRY(weld_keys(ctx, positions, 3 * sizeof *positions, count, firsts));
    uint32_t repeats = 0;
    for (uint32_t vertex = 0; vertex < count; vertex++)
        repeats += firsts->items[vertex] != vertex;
    firsts->count = repeats > count / WORTHWHILE_SHARE ? count : 0;
    return CULET_OK;
}
