// Sorts things in space, by halving them along their longest side again and again.
#ifndef CULET_IMPORT_COOK_SORT_H
#define CULET_IMPORT_COOK_SORT_H

#include "base/workers.h"
#include "cook/point.h"

typedef struct cook_item {
    cook_point center;
    uint32_t number;
} cook_item;

// Each run of `run` items comes to lie together, and so does each of twice, four times... as many.
void cook_sort_in_runs(cook_item *items, uint32_t count, uint32_t run);

// Where a share begins, if `count` things are dealt into `shares` of nearly one size.
static inline uint32_t cook_share_start(uint32_t count, uint32_t shares, uint32_t share)
{
    return (uint32_t)((uint64_t)count * share / shares);
}

// Each share comes to lie together. Unlike runs, they leave no sliver at the end.
void cook_sort_in_shares(cook_item *items, uint32_t count, uint32_t shares, uint32_t threads);

#endif
