// Ambient occlusion.
#ifndef CULET_SHARED_OCCLUSION_H
#define CULET_SHARED_OCCLUSION_H

#include "language.h"

SHARED_STRUCT(occlusion_record)
{
    uint2 unused;
};

#endif
