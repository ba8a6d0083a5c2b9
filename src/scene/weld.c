#include "scene/weld.h"

#include <string.h>

enum {
    WORTHWHILE_SHARE = 8, // one vertex in so many must repeat
    MAX_PROBES = 32,      // a vertex that collides so often stays its own, which keeps this linear
};

// `table` has 2^bits entries, each a vertex plus 1, or 0.
static uint32_t first_like(const float *positions, uint32_t vertex, uint32_t *table, uint32_t bits)
{
    uint32_t words[3];
    memcpy(words, positions + (size_t)3 * vertex, sizeof words);
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++)
        hash = (hash ^ hash >> 29 ^ words[i]) * 0x9E3779B97F4A7C15U;
    for (uint64_t probe = 0; probe < MAX_PROBES; probe++) {
        uint32_t *entry = &table[((hash >> (64 - bits)) + probe) & (((uint64_t)1 << bits) - 1)];
        if (*entry == 0)
            *entry = vertex + 1;
        uint32_t other[3];
        memcpy(other, positions + (size_t)3 * (*entry - 1), sizeof other);
        if (memcmp(words, other, sizeof words) == 0)
            return *entry - 1;
    }
    return vertex;
}

culet_result weld_positions(context *ctx, const float *positions, uint32_t count,
                            index_array *firsts)
{
    uint32_t bits = 1;
    while ((uint64_t)1 << bits < (uint64_t)2 * count)
        bits++;
    TRY(ARRAY_RESERVE(ctx, firsts, count));
    uint32_t *table = memory_zeroed(ctx, (size_t)1 << bits, sizeof *table);
    if (!table)
        return CULET_ERROR_MEMORY;
    uint32_t repeats = 0;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        firsts->items[vertex] = first_like(positions, vertex, table, bits);
        repeats += firsts->items[vertex] != vertex;
    }
    memory_free(ctx, table);
    firsts->count = repeats > count / WORTHWHILE_SHARE ? count : 0;
    return CULET_OK;
}
