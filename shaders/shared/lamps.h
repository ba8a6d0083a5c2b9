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

SHARED_STRUCT(lamps_record)
{
    world_span seen;
};

#endif
