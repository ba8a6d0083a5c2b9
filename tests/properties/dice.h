// Seeded random numbers. Each case of a property has a seed of its own, which a failure prints.
#ifndef TESTS_DICE_H
#define TESTS_DICE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct dice {
    uint64_t state;
} dice;

static inline dice dice_from(uint32_t seed)
{
    return (dice){(seed + 1) * 0x9E3779B97F4A7C15U};
}

// From 0 up to, and not including, 1.
static inline double roll(dice *d)
{
    d->state = d->state * 6364136223846793005U + 1442695040888963407U;
    return ldexp((double)(d->state >> 11), -53);
}

static inline uint32_t roll_below(dice *d, uint32_t end)
{
    return (uint32_t)(roll(d) * end);
}

static inline bool one_in(dice *d, uint32_t times)
{
    return roll_below(d, times) == 0;
}

static inline double roll_between(dice *d, double low, double high)
{
    return low + roll(d) * (high - low);
}

// Each order of magnitude is as likely as any other.
static inline double roll_scale(dice *d, double low, double high)
{
    return low * pow(high / low, roll(d));
}

#endif
