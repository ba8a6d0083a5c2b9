// Holds one frame of a view against its twin, the model and the oracle.
#ifndef TESTS_CHECKS_H
#define TESTS_CHECKS_H

#include "picks.h"

typedef struct totals {
    uint64_t frames, views, pixels;
    uint64_t occluded, post_visible, batch_pictures, hidden_walls, hits;
    uint64_t full_detail_views, digest; // of their depth and IDs, to compare devices by
    uint64_t rigged_views;              // that the oracle has judged
    uint64_t panorama_pixels;           // at which it has required a surface
    oracle_verdict judged;              // of the other views
} totals;

// Later frames and edits may come between the request and the verdict.
typedef struct check {
    viewer viewer;
    uint64_t frame;
    uint32_t episode_frame;
    oracle_frame drawn, earlier;
    bool is_judged;                        // by the oracle
    picks picks;                           // with null handles if there are none
    culet_readback tickets[PAIR][OUTPUTS]; // null for what is not looked at
} check;

// Asks for the pictures of the frame that has just been submitted. It takes over `earlier`.
check check_request(const viewer *v, oracle_frame earlier, uint32_t episode_frame);

// Waits for them, and fails the test if they are wrong. The views must still exist.
void check_finish(check *c, totals *sums);

#endif
