#include "cook/sort.h"

#include <string.h>

enum { PARALLEL_DEPTH = 7, LEAST_PARALLEL_ITEMS = 1 << 16 };

static float key_of(const cook_item *item, size_t axis)
{
    float key;
    memcpy(&key, (const char *)&item->center + axis * sizeof key, sizeof key);
    return key;
}

// Puts the items below `pivot` first, and returns their number. A branch would fail half the time.
static uint32_t partition(cook_item *items, uint32_t count, size_t axis, float pivot, bool or_equal)
{
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        float key = key_of(&items[i], axis);
        // As bytes, each is moved whole, and so can be read back at once.
        char item[sizeof *items], other[sizeof *items];
        memcpy(item, &items[i], sizeof item);
        memcpy(other, &items[below], sizeof other);
        memcpy(&items[i], other, sizeof other);
        memcpy(&items[below], item, sizeof item);
        below += or_equal ? !(key > pivot) : key < pivot;
    }
    return below;
}

// A key whose rank is near `rank`, to judge by a few at random.
static float choose_pivot(const cook_item *items, uint32_t count, uint32_t rank, size_t axis,
                          uint32_t *random)
{
    float keys[15];
    uint32_t samples = count > 512 ? 15 : count > 16 ? 3 : 1;
    for (uint32_t i = 0; i < samples; i++) {
        *random = *random * 1664525 + 1013904223;
        float key = key_of(&items[(uint64_t)*random * count >> 32], axis);
        for (uint32_t k = 0; k < i; k++) {
            float other = keys[k];
            keys[k] = lesser(key, other);
            key = greater(key, other);
        }
        keys[i] = key;
    }
    return keys[(uint64_t)rank * samples / count];
}

// Puts first the `rank` items that lie least far along the longest side, in linear time on average.
static void split(cook_item *items, uint32_t count, uint32_t rank)
{
    cook_box box = {items->center, items->center};
    for (uint32_t i = 1; i < count; i++)
        box = widen(box, items[i].center);
    cook_point size = minus(box.max, box.min);
    size_t axis = greater(size.x, size.y) > size.z ? size.x <= size.y : 2;
    for (uint32_t random = 1; rank > 0 && rank < count;) {
        float pivot = choose_pivot(items, count, rank, axis, &random);
        uint32_t below = partition(items, count, axis, pivot, false);
        if (below == 0) {
            below = partition(items, count, axis, pivot, true);
            if (rank < below)
                return;
        }
        if (rank < below) {
            count = below;
        } else {
            items += below;
            count -= below;
            rank -= below;
        }
    }
}

void cook_sort_in_runs(cook_item *items, uint32_t count, uint32_t run)
{
    if (count <= run)
        return;
    uint32_t first = run;
    while (2 * first < count)
        first *= 2;
    split(items, count, first);
    cook_sort_in_runs(items, first, run);
    cook_sort_in_runs(items + first, count - first, run);
}

typedef struct dealing {
    cook_item *items;
    uint32_t count, shares;
    uint32_t depth; // of the splits that are being made side by side
} dealing;

static void split_shares(const dealing *d, uint32_t first, uint32_t end, bool to_the_last)
{
    if (end - first < 2)
        return;
    uint32_t middle = (first + end) / 2, start = cook_share_start(d->count, d->shares, first);
    split(d->items + start, cook_share_start(d->count, d->shares, end) - start,
          cook_share_start(d->count, d->shares, middle) - start);
    if (to_the_last) {
        split_shares(d, first, middle, true);
        split_shares(d, middle, end, true);
    }
}

// The bits of `path` say which half to take at each depth.
static bool split_branch(void *user, size_t path)
{
    const dealing *d = user;
    uint32_t first = 0, end = d->shares;
    for (uint32_t bit = d->depth; bit-- > 0;)
        *(path >> bit & 1 ? &first : &end) = (first + end) / 2;
    split_shares(d, first, end, d->depth == PARALLEL_DEPTH);
    return true;
}

void cook_sort_in_shares(cook_item *items, uint32_t count, uint32_t shares, uint32_t threads)
{
    dealing d = {items, count, shares, 0};
    if (count < LEAST_PARALLEL_ITEMS) {
        split_shares(&d, 0, shares, true);
        return;
    }
    for (; d.depth <= PARALLEL_DEPTH; d.depth++)
        import_run_jobs(&(import_workers){.threads = threads}, NULL, split_branch, &d,
                        (size_t)1 << d.depth);
}
