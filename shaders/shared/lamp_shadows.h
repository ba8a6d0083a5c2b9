// The shadow maps of a point or spot light.
#ifndef CULET_SHARED_LAMP_SHADOWS_H
#define CULET_SHARED_LAMP_SHADOWS_H

#include "language.h"

// Its faces look along its third axis, along the first and against it, along the second and against
// it, and last against the third. A face's right is the axis after its own, with the same sign, and
// its up is the one after that.
SHARED_CONSTANT(CUBE_FACES, 6);

SHARED_STRUCT(lamp_shadow)
{
    uint slot; // of its light
    uint faces;
    uint size; // texels a side
    uint first_texel;
    float3 axes[3];
    float texel;  // its size at a distance of 1
    float2 depth; // at a distance d along a face's axis is x + y / d
};

#endif
