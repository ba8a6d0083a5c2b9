// The push constants of a copy into another's image.
#ifndef CULET_SHARED_DELIVER_H
#define CULET_SHARED_DELIVER_H

#include "language.h"

SHARED_STRUCT(deliver_args)
{
    float4 depth_terms; // see distance_of_depth()
    uint2 origin;
    uint decodes_srgb;
};

#endif
