// What is seen through translucent surfaces.
#ifndef CULET_SHARED_GLASS_H
#define CULET_SHARED_GLASS_H

#include "language.h"

SHARED_STRUCT(glass_record)
{
    uint2 unused;
};

#endif
