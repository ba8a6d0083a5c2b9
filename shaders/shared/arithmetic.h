// Arithmetic of sums and products alone, which gives the same bits in C and on every device.
#ifndef CULET_SHARED_ARITHMETIC_H
#define CULET_SHARED_ARITHMETIC_H

#include "language.h"

// Within one unit in the last place: three of Newton's steps from an estimate.
// It is exact for powers of two.
SHARED_FUNCTION float reciprocal(float value)
{
    float inverse = asfloat(0x7EF311C7U - asuint(value));
    inverse = inverse * (2 - value * inverse);
    inverse = inverse * (2 - value * inverse);
    return inverse + inverse * (1 - value * inverse);
}

// What rounding takes from a sum, after Knuth, and from a product, after Dekker.
SHARED_FUNCTION float sum_error(float a, float b)
{
    float sum = a + b;
    float part = sum - a;
    return (a - (sum - part)) + (b - part);
}

SHARED_FUNCTION float product_error(float a, float b)
{
    float a_high = asfloat(asuint(a) & 0xFFFFF000U);
    float b_high = asfloat(asuint(b) & 0xFFFFF000U);
    float a_low = a - a_high;
    float b_low = b - b_high;
    return (a_high * b_high - a * b) + (a_high * b_low + a_low * b_high) + a_low * b_low;
}

#endif
