// The push constants of the passes from light to colours.
#ifndef CULET_SHARED_RESOLVE_H
#define CULET_SHARED_RESOLVE_H

#include "language.h"
#ifndef __SLANG__ // which imports it with lib.records
#include "passes.h"
#endif

SHARED_STRUCT(resolve_args)
{
    picture_grid grid;
    uint maps_tones;
    uint earlier_samples; // that the means already hold
};

#endif
