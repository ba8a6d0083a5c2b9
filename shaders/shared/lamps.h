// Point, spot and directional lights, as shading reads them.
#ifndef CULET_SHARED_LAMPS_H
#define CULET_SHARED_LAMPS_H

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

// What a picture sees is cut into slabs in three ways: columns, rows and slices of distance. Each
// slab has a mask, with a bit for each light that is seen. A block is 32 words of that, and the
// mask starts with a word for each block that tells which of them are not 0.
SHARED_CONSTANT(BLOCK_LAMPS, 32 * 32);
SHARED_CONSTANT(MOST_SLABS, 128); // each way

SHARED_FUNCTION uint lamp_blocks(uint lamps)
{
    return (lamps + BLOCK_LAMPS - 1) / BLOCK_LAMPS;
}

SHARED_FUNCTION uint lamp_mask_words(uint lamps)
{
    return lamp_blocks(lamps) + (lamps + 31) / 32;
}

SHARED_STRUCT(lamps_record)
{
    world_span seen;
    POINTER(uint) masks;
    POINTER(float) shadow_texels;
    uint3 slabs;       // the number of slices is a power of two
    uint first_shadow; // where its lamp_shadows lie among the frame's constants, in words
    uint shadow_count;
    uint unused;
};

#endif
