// Lets one header be both C and Slang. The build checks that both lay each struct out alike.
#ifndef CULET_SHARED_LANGUAGE_H
#define CULET_SHARED_LANGUAGE_H

#ifdef __SLANG__

#define SHARED_STRUCT(name) struct name
#define SHARED_CONSTANT(name, value) static const uint name = value
#define SHARED_FUNCTION
#define POINTER(type) type *

#else

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define SHARED_STRUCT(name)                                                                        \
    typedef struct name name;                                                                      \
    struct name
#define SHARED_CONSTANT(name, value) enum { name = (value) }
#define SHARED_FUNCTION static inline
#define POINTER(type) uint64_t

typedef uint32_t uint;
typedef struct uint2 {
    uint x, y;
} uint2;
typedef struct uint3 {
    uint x, y, z;
} uint3;
typedef struct float2 {
    float x, y;
} float2;
typedef struct float3 {
    float x, y, z;
} float3;
typedef struct float4 {
    float x, y, z, w;
} float4;

static inline uint asuint(float value)
{
    uint bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float asfloat(uint bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif

#endif
