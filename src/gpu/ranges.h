// Hands out ranges of a table's elements.
#ifndef CULET_GPU_RANGES_H
#define CULET_GPU_RANGES_H

#include "gpu/gpu.h"

typedef struct range_pool {
    const char *kind; // "vertices", "indices", ... for messages
    uint32_t limit;
    VmaVirtualBlock block;
    uint32_t end;   // no range has ever reached beyond
    uint64_t taken; // by all ranges, with what each costs
} range_pool;

typedef struct range {
    VmaVirtualAllocation allocation;
    uint32_t first, count;
} range;

culet_result ranges_init(context *ctx, range_pool *pool, const char *kind, uint32_t limit);
void ranges_free(range_pool *pool);

// An empty range costs nothing, and others up to 3% more than their count.
uint64_t ranges_cost(uint64_t count);

// `*taken` is untouched on failure.
culet_result ranges_take(context *ctx, range_pool *pool, uint64_t count, range *taken);

// Leaves the range empty.
void ranges_return(range_pool *pool, range *taken);

#endif
