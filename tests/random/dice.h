// Seeded random choices.
#ifndef TESTS_DICE_H
#define TESTS_DICE_H

#include "vector.h"

#include <stdbool.h>
#include <stdint.h>

// SplitMix64, for which neighbouring seeds give unrelated runs.
typedef struct dice {
    uint64_t state;
} dice;

static inline uint64_t roll(dice *d)
{
    uint64_t bits = d->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static inline uint32_t below(dice *d, uint32_t end)
{
    return (uint32_t)((roll(d) >> 32) * end >> 32);
}

static inline bool one_in(dice *d, uint32_t odds)
{
    return below(d, odds) == 0;
}

static inline double between(dice *d, double low, double high)
{
    return low + (high - low) * ldexp((double)(roll(d) >> 11), -53);
}

static inline void fill_between(dice *d, float *values, uint32_t count, double low, double high)
{
    for (uint32_t i = 0; i < count; i++)
        values[i] = (float)between(d, low, high);
}

// Each order of magnitude is as likely as the next.
static inline double log_between(dice *d, double low, double high)
{
    return exp(between(d, log(low), log(high)));
}

static inline vector within(dice *d, double reach)
{
    double x = between(d, -reach, reach);
    double y = between(d, -reach, reach);
    return (vector){x, y, between(d, -reach, reach)};
}

#endif
