// The tests of samples and of temporal views are one program, so that they share their pipelines.
#ifndef TESTS_ANTIALIASING_H
#define TESTS_ANTIALIASING_H

#include "studio.h"

// A square in the plane z = 0, turned about its centre.
typedef struct card {
    double x, y, half_side, turn;
} card;

culet_transform transform_of(card c, double z);

// How much of a pixel of the latest shot it covers, exactly, for the studio's own camera.
double share_covered(const studio *s, card c, pixel p);

// From 0 to 1.
double next_random(uint32_t *seed);

// Of the latest shot. It lasts until the next call.
const float *read_floats(studio *s, culet_output output);

typedef struct errors {
    double worst, mean; // the second over the pixels that an edge crosses
} errors;

// Of the latest shot of a white card on nothing: in its colours, alpha and light.
errors coverage_errors(studio *s, card c);

typedef void test_function(void **state);

test_function samples_cover_exact_areas, samples_leave_the_centres_alone;
test_function a_highlight_does_not_harden_an_edge, samples_keep_parallel_shadows_in_place;
test_function samples_keep_textures_sharp, samples_serve_batches_and_panoramas;
test_function bad_sampling_is_refused;
test_function a_still_view_converges_and_stays, changes_leave_no_ghost;
test_function a_moving_edge_stays_smooth, history_resets_as_the_hzb_does;
test_function temporal_centres_are_exact_when_asked_for_or_at_rest;

#endif
