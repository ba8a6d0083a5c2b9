// The stable slots behind handles. A slot's generation is odd while a handle to it is live.
#ifndef CULET_BASE_SLOTS_H
#define CULET_BASE_SLOTS_H

#include "base/array.h"

typedef struct slot_pool {
    const char *kind; // "mesh", "view", ... for messages
    uint32_t limit;
    uint32_t first_generation; // differs between pools, so that a foreign handle is caught
    index_array generations;
    index_array vacant;
} slot_pool;

#define SLOTS_HOLD(pool, handle) slots_hold(pool, (handle).slot, (handle).generation)

// Fails, naming the handle, unless it is live.
#define SLOTS_CHECK(ctx, pool, handle)                                                             \
    (SLOTS_HOLD(pool, handle)                                                                      \
         ? CULET_OK                                                                                \
         : (slots_report(ctx, pool, (handle).slot, (handle).generation), CULET_ERROR_HANDLE))

#define SLOTS_HANDLE(type, pool, slot) ((type){slot, (pool)->generations.items[slot]})

void slots_init(slot_pool *pool, const char *kind, uint32_t limit);
void slots_free(context *ctx, slot_pool *pool);

// Lets `count` more slots be taken. All slots then lie below `*end`.
culet_result slots_reserve(context *ctx, slot_pool *pool, size_t count, size_t *end);
uint32_t slots_take(slot_pool *pool);

// Ends a slot's handle. The slot is not used again until it is vacated.
void slots_revoke(slot_pool *pool, uint32_t slot);
void slots_vacate(slot_pool *pool, uint32_t slot);

void slots_report(context *ctx, const slot_pool *pool, uint32_t slot, uint32_t generation);

static inline uint32_t slots_end(const slot_pool *pool)
{
    return (uint32_t)pool->generations.count;
}

static inline uint32_t slots_in_use(const slot_pool *pool)
{
    return (uint32_t)(pool->generations.count - pool->vacant.count);
}

static inline bool slots_live(const slot_pool *pool, uint32_t slot)
{
    return pool->generations.items[slot] & 1;
}

static inline bool slots_hold(const slot_pool *pool, uint32_t slot, uint32_t generation)
{
    return slot < pool->generations.count && pool->generations.items[slot] == generation &&
           (generation & 1);
}

#endif
