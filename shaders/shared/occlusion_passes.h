// The push constants of ambient occlusion's passes.
#ifndef CULET_SHARED_OCCLUSION_PASSES_H
#define CULET_SHARED_OCCLUSION_PASSES_H

#include "language.h"

#ifndef __SLANG__ // which imports it
#include "passes.h"
#endif

SHARED_STRUCT(occlusion_args)
{
    pictures_args pictures;
    picture_grid nodes;
    uint filters_columns; // else rows
    uint unused;
};

#endif
