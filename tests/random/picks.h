// Holds a pick and a count of pixels against the pictures of their frame.
#ifndef TESTS_PICKS_H
#define TESTS_PICKS_H

#include "viewers.h"

#include <culet/culet_pick.h>

typedef struct picks {
    culet_area picked, counted;
    bool counts_all;
    culet_readback pick, coverage;
} picks;

// Of the frame that has just been submitted.
picks picks_request(const viewer *v);

// `normals` is NULL if the frame made none. If it is still the view's latest frame, the calls that
// wait are checked too. Returns whether anything was hit.
bool picks_check(const picks *p, const viewer *v, const oracle_picture *picture,
                 const float *normals, bool is_latest);

#endif
