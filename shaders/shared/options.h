// A culet_draw_options as the GPU has it, for one camera.
#ifndef CULET_SHARED_OPTIONS_H
#define CULET_SHARED_OPTIONS_H

#include "language.h"

SHARED_CONSTANT(MAX_PLANES, 6);

// In the visibility buffer, a cap's primitive is this plus its plane.
SHARED_CONSTANT(CAP_PRIMITIVE, 1 << 30);

SHARED_STRUCT(options_record)
{
    float4 planes[MAX_PLANES]; // a point r from the eye is kept if xyz . r + w >= 0; xyz is a unit
    float4 cap_color;
    uint plane_count;
    uint layers;
    uint is_two_sided;
    float line_width;
    float point_size;
    float line_reach; // how many pixels from its vertices either may cover a sample
    uint world;
    float footprint; // the width, in pixels, over which a sample filters textures
};

#endif
