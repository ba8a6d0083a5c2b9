// Points and boxes in floats, as meshoptimizer has them. The doubles of common/vec3.h would round
// otherwise, and so change the levels.
#ifndef CULET_IMPORT_COOK_POINT_H
#define CULET_IMPORT_COOK_POINT_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct cook_point {
    float x, y, z;
} cook_point;

typedef struct cook_box {
    cook_point min, max;
} cook_box;

// Unlike fminf() and fmaxf(), each of these is one instruction.
static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

static inline bool is_at(cook_point a, cook_point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline cook_point minus(cook_point a, cook_point b)
{
    return (cook_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline cook_point plus(cook_point a, cook_point b)
{
    return (cook_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline cook_point times(cook_point a, float factor)
{
    return (cook_point){a.x * factor, a.y * factor, a.z * factor};
}

static inline float dot(cook_point a, cook_point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline cook_point cross(cook_point a, cook_point b)
{
    return (cook_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float length_of(cook_point v)
{
    return sqrtf(dot(v, v));
}

// Of the triangle with these three corners: its normal, as long as it is large.
static inline cook_point area_vector(const cook_point *points, const uint32_t *v)
{
    return times(cross(minus(points[v[1]], points[v[0]]), minus(points[v[2]], points[v[0]])), 0.5F);
}

static inline cook_point between(cook_point a, cook_point b, float t)
{
    return (cook_point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
}

static inline cook_point middle_of(cook_point a, cook_point b, cook_point c)
{
    return between(between(a, b, 0.5F), c, 1.0F / 3);
}

static inline cook_point lowest(cook_point a, cook_point b)
{
    return (cook_point){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

static inline cook_point highest(cook_point a, cook_point b)
{
    return (cook_point){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

static inline cook_box widen(cook_box box, cook_point p)
{
    return (cook_box){lowest(box.min, p), highest(box.max, p)};
}

#endif
