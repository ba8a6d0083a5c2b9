// The sun's shadow maps.
#ifndef CULET_SHARED_SHADOWS_H
#define CULET_SHARED_SHADOWS_H

#include "language.h"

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

SHARED_STRUCT(shadows_record)
{
    POINTER(float) shadow_texels; // the compute rasterizer's maps, where the hardware has an image
    uint cascade_count;
    uint maps_per_cascade; // 2 where still and moving casters are kept apart
    float shadow_size;     // texels a side
    float shadows_fade;    // 1 if the last cascade ends before the scene does
    float lod_pixels;
    uint unused;
    cascade_record cascades[MAX_CASCADES];
};

#endif
