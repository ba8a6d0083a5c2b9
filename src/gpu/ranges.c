#include "gpu/ranges.h"

#include "base/maths.h"

#include <inttypes.h>

// VMA lists its holes by size, in steps of 8 units or of a 32nd of a power of two, and searches a
// list from the front. Asking only for the least size of a list makes its first hole fit. Long
// ranges are left as they are, since a pool has room for fewer such holes than each has elements.
enum { UNITS = 8, LISTS_IN_AN_OCTAVE = 32, LONG_RANGE = 1 << 16 };

uint64_t ranges_cost(uint64_t count)
{
    uint64_t step = 1;
    while (count < LONG_RANGE && count / step / 2 >= LISTS_IN_AN_OCTAVE)
        step *= 2;
    return round_up(count, step);
}

culet_result ranges_init(context *ctx, range_pool *pool, const char *kind, uint32_t limit)
{
    *pool = (range_pool){.kind = kind, .limit = limit};
    if (vmaCreateVirtualBlock(&(VmaVirtualBlockCreateInfo){.size = (uint64_t)limit * UNITS},
                              &pool->block))
        return FAIL(ctx, CULET_ERROR_MEMORY, "out of memory for the allocator of %s", kind);
    return CULET_OK;
}

void ranges_free(range_pool *pool)
{
    if (!pool->block)
        return;
    vmaClearVirtualBlock(pool->block);
    vmaDestroyVirtualBlock(pool->block);
}

culet_result ranges_take(context *ctx, range_pool *pool, uint64_t count, range *taken)
{
    VmaVirtualAllocationCreateInfo info = {
        .size = ranges_cost(count) * UNITS,
        .flags = VMA_VIRTUAL_ALLOCATION_CREATE_STRATEGY_MIN_MEMORY_BIT, // fills holes first
    };
    VmaVirtualAllocation allocation = VK_NULL_HANDLE;
    VkDeviceSize first = 0;
    if (count > pool->limit ||
        (count > 0 && vmaVirtualAllocate(pool->block, &info, &allocation, &first) != VK_SUCCESS))
        return FAIL(ctx, CULET_ERROR_LIMIT, "no room for %" PRIu64 " more %s: the limit is %u",
                    count, pool->kind, pool->limit);
    *taken = (range){allocation, (uint32_t)(first / UNITS), (uint32_t)count};
    pool->taken += ranges_cost(count);
    pool->end = MAX(pool->end, taken->first + (uint32_t)ranges_cost(count));
    return CULET_OK;
}

void ranges_return(range_pool *pool, range *taken)
{
    if (taken->count > 0)
        vmaVirtualFree(pool->block, taken->allocation);
    pool->taken -= ranges_cost(taken->count);
    *taken = (range){0};
}
