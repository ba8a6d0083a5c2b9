#include "gpu/ranges.h"

#include "base/maths.h"

#include <inttypes.h>

culet_result ranges_init(context *ctx, range_pool *pool, const char *kind, uint32_t limit)
{
    *pool = (range_pool){.kind = kind, .limit = limit};
    if (vmaCreateVirtualBlock(&(VmaVirtualBlockCreateInfo){.size = limit}, &pool->block))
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
        .size = count,
        .flags = VMA_VIRTUAL_ALLOCATION_CREATE_STRATEGY_MIN_MEMORY_BIT, // fills holes first
    };
    VmaVirtualAllocation allocation = VK_NULL_HANDLE;
    VkDeviceSize first = 0;
    if (count > 0 && vmaVirtualAllocate(pool->block, &info, &allocation, &first) != VK_SUCCESS)
        return FAIL(ctx, CULET_ERROR_LIMIT, "no room for %" PRIu64 " more %s: the limit is %u",
                    count, pool->kind, pool->limit);
    *taken = (range){allocation, (uint32_t)first, (uint32_t)count};
    pool->end = MAX(pool->end, taken->first + taken->count);
    return CULET_OK;
}

void ranges_return(range_pool *pool, range *taken)
{
    if (taken->count > 0)
        vmaVirtualFree(pool->block, taken->allocation);
    *taken = (range){0};
}
