#include "base/slots.h"

void slots_init(slot_pool *pool, const char *kind, uint32_t limit)
{
    // No two living pools share an address, and a hash of it sets them far apart.
    uint64_t hash = (uint64_t)(uintptr_t)pool * 0x9E3779B97F4A7C15U;
    *pool = (slot_pool){.kind = kind, .limit = limit, .first_generation = (hash >> 32) & ~1U};
}

void slots_free(context *ctx, slot_pool *pool)
{
    ARRAY_FREE(ctx, &pool->generations);
    ARRAY_FREE(ctx, &pool->vacant);
}

culet_result slots_reserve(context *ctx, slot_pool *pool, size_t count, size_t *end)
{
    uint32_t in_use = slots_in_use(pool);
    if (count > pool->limit - in_use)
        return FAIL(ctx, CULET_ERROR_LIMIT, "%s count: %u and %zu more is past the limit of %u",
                    pool->kind, in_use, count, pool->limit);
    *end = count > pool->vacant.count ? in_use + count : pool->generations.count;
    TRY(ARRAY_RESERVE(ctx, &pool->generations, *end));
    return ARRAY_RESERVE(ctx, &pool->vacant, *end);
}

uint32_t slots_take(slot_pool *pool)
{
    uint32_t slot = slots_end(pool);
    if (pool->vacant.count > 0)
        slot = pool->vacant.items[--pool->vacant.count];
    else
        ARRAY_NEXT(&pool->generations) = pool->first_generation;
    pool->generations.items[slot]++;
    return slot;
}

void slots_revoke(slot_pool *pool, uint32_t slot)
{
    pool->generations.items[slot]++;
}

void slots_vacate(slot_pool *pool, uint32_t slot)
{
    ARRAY_NEXT(&pool->vacant) = slot;
}

void slots_report(context *ctx, const slot_pool *pool, uint32_t slot, uint32_t generation)
{
    if (generation == 0)
        context_report(ctx, CULET_ERROR_HANDLE, "the %s handle is null", pool->kind);
    else
        context_report(ctx, CULET_ERROR_HANDLE,
                       "the %s handle for slot %u was destroyed, or is another renderer's",
                       pool->kind, slot);
}
