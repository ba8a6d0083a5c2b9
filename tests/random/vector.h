// The tests' own arithmetic, so that a fault in the renderer's cannot hide itself.
#ifndef TESTS_VECTOR_H
#define TESTS_VECTOR_H

#include <math.h>

#define TURN 6.283185307179586

typedef struct vector {
    double x, y, z;
} vector;

#define VECTOR_OF(array) ((vector){(array)[0], (array)[1], (array)[2]})

static inline vector plus(vector a, vector b)
{
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vector times(vector a, double factor)
{
    return (vector){a.x * factor, a.y * factor, a.z * factor};
}

static inline vector minus(vector a, vector b)
{
    return plus(a, times(b, -1));
}

static inline double dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length(vector a)
{
    return sqrt(dot(a, a));
}

static inline vector unit(vector a)
{
    return times(a, 1 / length(a));
}

static inline void store_doubles(double to[3], vector a)
{
    to[0] = a.x;
    to[1] = a.y;
    to[2] = a.z;
}

static inline void store_floats(float to[3], vector a)
{
    to[0] = (float)a.x;
    to[1] = (float)a.y;
    to[2] = (float)a.z;
}

#endif
