#include "base/sort.h"

enum { DIGIT_BITS = 10, DIGITS = 1 << DIGIT_BITS };

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, uint32_t shift)
{
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i] >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i] >> shift) % DIGITS]++] = from[i];
}

culet_result sort_keys(context *ctx, key_array *keys, uint32_t low_bit)
{
    uint64_t varying = 0;
    for (size_t i = 1; i < keys->count; i++)
        varying |= keys->items[i] ^ keys->items[0];
    if (varying >> low_bit == 0)
        return CULET_OK;

    key_array other = {.count = keys->count};
    TRY(ARRAY_RESERVE(ctx, &other, keys->count));
    for (uint32_t shift = low_bit; shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS == 0)
            continue;
        sort_by_digit(keys->items, other.items, keys->count, shift);
        key_array sorted = other;
        other = *keys;
        *keys = sorted;
    }
    ARRAY_FREE(ctx, &other);
    return CULET_OK;
}
