// Drawing objects alone. An object is all the instances that have one id.
#ifndef CULET_SHARED_ALONE_H
#define CULET_SHARED_ALONE_H

#include "language.h"
#ifndef __SLANG__ // which imports it with lib.records
#include "passes.h"
#endif

// Around all that an object may cover; all zero if that is nothing. The least coordinates are
// inverted, so that all four are maxima.
SHARED_STRUCT(object_bounds)
{
    uint not_left;
    uint not_top;
    uint right; // these two are past the last pixel
    uint bottom;
};

SHARED_STRUCT(alone_args)
{
    cull_context context;
    POINTER(uint) ids; // of the objects, rising
    POINTER(object_bounds) bounds;
    POINTER(uint) rounds; // in which each object is drawn
    POINTER(uint) fates;  // by job, then slot
    uint objects;
    uint slots;
    uint first_round;
    uint jobs;
};

#endif
