#ifndef CULET_BASE_MATHS_H
#define CULET_BASE_MATHS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define PI 3.14159265358979323846
#define BRIGHTEST 1e12F // of any colour, so that sums and products of them stay finite

static inline uint64_t round_up(uint64_t value, uint64_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static inline uint32_t divide_up(uint64_t value, uint32_t divisor)
{
    return (uint32_t)((value + divisor - 1) / divisor);
}

// `bits` is not 0.
static inline uint32_t lowest_bit(uint64_t bits)
{
    return (uint32_t)__builtin_ctzll(bits);
}

static inline uint32_t count_bits(uint64_t bits)
{
    return (uint32_t)__builtin_popcountll(bits);
}

// Splits a double into two floats that add up to 48 bits of it. They are cut off by masks,
// since GCC 12's vectorizer drops a conversion to float and back as if it changed nothing.
static inline void split_double(double value, float *high, float *low)
{
    uint64_t bits;
    double cut;
    memcpy(&bits, &value, sizeof bits);
    bits &= UINT64_MAX << 5;
    memcpy(&value, &bits, sizeof value);
    bits &= UINT64_MAX << 29;
    memcpy(&cut, &bits, sizeof cut);
    *high = (float)cut;
    *low = (float)(value - cut);
}

static inline bool all_within(const float *values, size_t count, float low, float high)
{
    for (size_t i = 0; i < count; i++)
        if (!(values[i] >= low && values[i] <= high))
            return false;
    return true;
}

typedef struct vec3 {
    double x, y, z;
} vec3;

static inline vec3 vec3_from(const double values[3])
{
    return (vec3){values[0], values[1], values[2]};
}

static inline vec3 vec3_widen(const float values[3])
{
    return (vec3){values[0], values[1], values[2]};
}

static inline vec3 vec3_add(vec3 a, vec3 b)
{
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_sub(vec3 a, vec3 b)
{
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_scale(vec3 v, double factor)
{
    return (vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline double vec3_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(vec3 v)
{
    return hypot(hypot(v.x, v.y), v.z);
}

// `fallback` if `v` has no direction.
static inline vec3 vec3_direction(vec3 v, vec3 fallback)
{
    double length = vec3_length(v);
    return length > 0 ? (vec3){v.x / length, v.y / length, v.z / length} : fallback;
}

static inline bool vec3_finite(vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

#endif
