// The sun and the light all around, as shading reads them.
#ifndef CULET_SHARED_ENVIRONMENT_H
#define CULET_SHARED_ENVIRONMENT_H

#include "language.h"

// The sky's lookup table has three parts, each SIDE by SIDE texels whose rows go by roughness.
// REFLECTANCE, by the root of N . V: the scale and bias of a surface's reflectance under even
// light. BLURRED_SKY, by the signed root of a direction's height: how much zenith and ground it
// reflects. MATT_SKY, one row, by a normal's height: how much of each it receives.
SHARED_CONSTANT(LUT_SIDE, 17);
SHARED_CONSTANT(LUT_REFLECTANCE, 0);
SHARED_CONSTANT(LUT_BLURRED_SKY, LUT_SIDE *LUT_SIDE);
SHARED_CONSTANT(LUT_MATT_SKY, 2 * LUT_SIDE * LUT_SIDE);
SHARED_CONSTANT(LUT_TEXELS, LUT_MATT_SKY + LUT_SIDE);

// The shares of the zenith's and the ground's colour at a height from -1 to 1. The rest is horizon.
SHARED_FUNCTION float2 sky_shares(float height)
{
    float2 shares;
    shares.x = height > 0 ? 1.35F * height / (height + 0.35F) : 0;
    shares.y = height < 0 ? 1.12F * height / (height - 0.12F) : 0;
    return shares;
}

SHARED_STRUCT(environment_record)
{
    float3 to_sun;
    float3 sun;
    float3 zenith;
    float3 horizon;
    float3 ground;
    uint unused;
};

#endif
