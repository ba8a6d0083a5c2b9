#ifndef SUM_H
#define SUM_H

#ifdef __SLANG__
#define POINTER(type) type *
#else
#include <stdint.h>
#define POINTER(type) uint64_t
#endif
#define SHARED_STRUCT(name) struct name

// Two pointers away from the push constants.
SHARED_STRUCT(item)
{
#ifdef WRONG_OFFSET
    float weight;
    float bias;
#else
    float bias;
    float weight;
#endif
#ifdef WRONG_MEMBER_SIZE
    float rows[2][2];
    float filler[2];
#else
    float rows[2][3];
#endif
#ifdef WRONG_TAIL
    float tail;
#endif
};

SHARED_STRUCT(table)
{
    int count;
    POINTER(item) items;
};

SHARED_STRUCT(sum_constants)
{
    POINTER(table) tables;
    POINTER(float) result;
};

#endif
