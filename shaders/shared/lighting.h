// Lights, the sky and shadows, as shading reads them.
#ifndef CULET_SHARED_LIGHTING_H
#define CULET_SHARED_LIGHTING_H

#include "worlds.h"

SHARED_STRUCT(light_record)
{
    float3 position_high;
    float3 position_low;
    float3 direction;
    float3 color; // black in a vacant slot
    uint is_directional;
    float inverse_range;
    float cone_scale; // a spot lets through saturate(cosine * scale + offset), squared
    float cone_offset;
};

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

SHARED_CONSTANT(MAX_CASCADES, 4);
SHARED_CONSTANT(MAP_SQUARE,
                64); // texels: a map, and the part of it that is drawn, is made of these

// The rows take a point relative to the eye to texels and depth in the cascade's maps.
SHARED_STRUCT(cascade_record)
{
    float4 rows[3];
    float texel; // its size in the scene
    float end;   // the distance along the view axis up to which it serves
    float blend; // the length before that over which it gives way
    uint layer;  // of its first map
};

SHARED_STRUCT(lighting_record)
{
    POINTER(float) shadow_texels; // the compute rasterizer's maps, where the hardware has an image
    float3 to_sun;
    float3 sun;
    float3 zenith;
    float3 horizon;
    float3 ground;
    float4 background;
    uint has_plain_background;
    float exposure;

    uint cascade_count;
    uint maps_per_cascade; // 2 where still and moving casters are kept apart
    float shadow_size;     // texels a side
    float shadows_fade;    // 1 if the last cascade ends before the scene does
    float lod_pixels;
    uint unused;
    world_span lights;
    cascade_record cascades[MAX_CASCADES];
};

#endif
