// The sun and the light all around, as shading reads them.
#ifndef CULET_SHARED_ENVIRONMENT_H
#define CULET_SHARED_ENVIRONMENT_H

#include "language.h"

// The sky's lookup table holds shares of the zenith and the ground. BLURRED_SKY, SIDE by SIDE
// texels by the signed root of a direction's height and by roughness: how much of each it reflects.
// MATT_SKY, one row, by a normal's height: how much of each it receives.
SHARED_CONSTANT(LUT_SIDE, 17);
SHARED_CONSTANT(LUT_BLURRED_SKY, 0);
SHARED_CONSTANT(LUT_MATT_SKY, LUT_SIDE *LUT_SIDE);
SHARED_CONSTANT(LUT_TEXELS, LUT_MATT_SKY + LUT_SIDE);

// The shares of the zenith's and the ground's colour at a height from -1 to 1. The rest is horizon.
SHARED_FUNCTION float2 sky_shares(float height)
{
    float2 shares;
    shares.x = height > 0 ? 1.35F * height / (height + 0.35F) : 0;
    shares.y = height < 0 ? 1.12F * height / (height - 0.12F) : 0;
    return shares;
}

// An environment map is a row of equirectangular levels. Level 0 is the picture itself, and comes
// last. The others are blurred for even steps of roughness, and their first and last rows lie on
// the poles. The roughest lobe is a cosine, so its level serves matt surfaces too.
SHARED_CONSTANT(ROUGHEST_LEVEL, 8);
SHARED_CONSTANT(WIDEST_LEVEL, 256);
SHARED_CONSTANT(NARROWEST_LEVEL, WIDEST_LEVEL / 4);

// These three are for levels from 1, but the start of level 0 is right too.
SHARED_FUNCTION uint level_width(uint level)
{
    return level < 3 ? 2 * WIDEST_LEVEL >> level : NARROWEST_LEVEL;
}

SHARED_FUNCTION uint level_texels(uint level)
{
    return level_width(level) * (level_width(level) / 2 + 1);
}

SHARED_FUNCTION uint level_start(uint level)
{
    return (ROUGHEST_LEVEL - (level > 2 ? level : 2)) * level_texels(3) +
           (level < 2 ? level_texels(2) : 0) + (level < 1 ? level_texels(1) : 0);
}

// A texel is three mantissas of 9 bits, red lowest, under an exponent of 5.
SHARED_CONSTANT(MANTISSA_BITS, 9);

SHARED_STRUCT(environment_record)
{
    float3 to_sun;
    float3 sun;
    float3 zenith; // the gradient, before either factor
    float3 horizon;
    float3 ground;
    float3 sunward;
    float2 sunny_side;       // x and z of a level direction
    float light_factor;      // on the gradient or the map's texels, as they light the scene
    float background_factor; // and as they show behind it
    float background_blur;   // negative if the gradient shows
    float lamp_exposure;     // a factor on the light of lamps
    float turn;              // of the map, in whole turns from 0 to 1
    uint map_start;          // in the scene's table
    uint2 map_size;          // of level 0
};

#endif
