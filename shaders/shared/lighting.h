// All that lights one picture.
#ifndef CULET_SHARED_LIGHTING_H
#define CULET_SHARED_LIGHTING_H

#include "environment.h"
#include "lamps.h"
#include "occlusion.h"
#include "shadows.h"

// A shader that lights surfaces has code for only those of these that its picture needs.
SHARED_CONSTANT(LIT_BY_LAMPS, 1);
SHARED_CONSTANT(LIT_WITH_LAMP_SHADOWS, 2);
SHARED_CONSTANT(LIT_BY_IMAGE, 4);
SHARED_CONSTANT(LIT_WITH_OCCLUSION, 8);
SHARED_CONSTANT(LIT_WITH_LOBES, 16); // past those of the metallic-roughness model

// Each part's size is a multiple of 8 bytes.
SHARED_STRUCT(lighting_record)
{
    environment_record environment;
    shadows_record shadows;
    lamps_record lamps;
    occlusion_record occlusion;
    float4 background;
    uint has_plain_background;
    float exposure;
};

#endif
