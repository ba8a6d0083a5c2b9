// Each round sweeps from left to right, and takes every waiting rectangle that still fits.
#include "renderer/rounds.h"

#include "base/sort.h"

// `taken` is, for each row, the column at which the round's rectangles end.
static bool place(object_bounds own, uint32_t *taken)
{
    for (uint32_t y = ~own.not_top; y < own.bottom; y++)
        if (taken[y] > ~own.not_left)
            return false;
    for (uint32_t y = ~own.not_top; y < own.bottom; y++)
        taken[y] = own.right;
    return true;
}

static culet_result list_from_left(context *ctx, const object_bounds *bounds, uint32_t count,
                                   key_array *waiting)
{
    TRY(ARRAY_RESERVE(ctx, waiting, count));
    for (uint32_t i = 0; i < count; i++)
        if (bounds[i].right > 0)
            ARRAY_NEXT(waiting) = (uint64_t)~bounds[i].not_left << 32 | i;
    return sort_keys(ctx, waiting, 32);
}

culet_result rounds_assign(context *ctx, const object_bounds *bounds, uint32_t count,
                           uint32_t height, uint32_t *rounds, uint32_t *round_count)
{
    key_array waiting = {0};
    index_array taken = {0};
    culet_result result = list_from_left(ctx, bounds, count, &waiting);
    if (result == CULET_OK)
        result = ARRAY_RESERVE(ctx, &taken, height);
    for (uint32_t i = 0; i < count; i++)
        rounds[i] = NO_ROW;
    for (*round_count = 0; result == CULET_OK && waiting.count > 0; ++*round_count) {
        memset(taken.items, 0, height * sizeof *taken.items);
        size_t kept = 0;
        for (size_t i = 0; i < waiting.count; i++) {
            uint32_t index = (uint32_t)waiting.items[i];
            if (place(bounds[index], taken.items))
                rounds[index] = *round_count;
            else
                waiting.items[kept++] = index;
        }
        waiting.count = kept;
    }
    ARRAY_FREE(ctx, &waiting);
    ARRAY_FREE(ctx, &taken);
    return result;
}
