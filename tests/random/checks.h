// Holds one frame of a view against its twin, the model and the oracle.
#ifndef TESTS_CHECKS_H
#define TESTS_CHECKS_H

#include "viewers.h"
#include "world.h"

enum { OUTPUTS = CULET_RAW_DEPTH + 1 };

typedef struct totals {
    uint64_t frames, views, pixels;
    uint64_t occluded, post_visible, batch_pictures;
    uint64_t full_detail_views, digest; // of their depth and IDs, to compare devices by
    uint64_t oracle_pixels, oracle_covered, oracle_ambiguous, oracle_tied;
} totals;

// Later frames and edits may come between the request and the verdict.
typedef struct check {
    viewer viewer;
    uint64_t frame;
    uint32_t episode_frame;
    oracle_scene scene;
    culet_readback tickets[PAIR][OUTPUTS]; // null for what is not looked at
} check;

// Asks for the pictures of the frame that has just been submitted.
check check_request(const viewer *v, const world *w, uint32_t episode_frame);

// Waits for them, and fails the test if they are wrong. The views must still exist.
void check_finish(check *c, totals *sums);

#endif
