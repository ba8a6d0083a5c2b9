// A camera sees what is in its own world, and in world 0.
#ifndef CULET_SHARED_WORLDS_H
#define CULET_SHARED_WORLDS_H

#include "language.h"

// The groups or the lights that a camera sees, within a list of them all that is sorted by world.
SHARED_STRUCT(world_span)
{
    uint count;
    uint shared;    // so many are world 0's, and start the list
    uint skipped;   // between those and its own
    uint is_listed; // else there is no other world and no list, and it sees the first `count`
};

#endif
