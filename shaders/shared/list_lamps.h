// What list_lamps.slang is pushed. Include it after passes.h.
#ifndef CULET_SHARED_LIST_LAMPS_H
#define CULET_SHARED_LIST_LAMPS_H

#include "language.h"

SHARED_STRUCT(list_lamps_args)
{
    pictures_args pictures;
    uint blocks; // of the picture that sees the most lights
    uint unused;
};

#endif
