// The level of detail while the camera rests. It rises to full detail in steps, each timed before
// the next is tried, since in a huge scene one frame of full detail could take minutes.
#ifndef CULET_VIEWER_REFINEMENT_H
#define CULET_VIEWER_REFINEMENT_H

#include <stdbool.h>
#include <stdint.h>

enum { REFINEMENT_STEPS = 5 };

typedef struct refinement {
    uint64_t moved_ms; // when the camera last moved
    uint32_t timed_steps;
    double step_ms[REFINEMENT_STEPS];
} refinement;

typedef struct frame_detail {
    float lod_pixels;
    const char *status; // for the user
    bool needs_timing;  // pass the frame's time to refinement_add_time()
    bool is_fixed;      // by the user
    bool is_slow;       // so draw no frame that can be spared
    uint32_t samples;   // that it has time for once all rests; until then 0
    uint64_t until_ms;  // when it changes by itself; else 0
} frame_detail;

void refinement_restart(refinement *progress, uint64_t now_ms);

frame_detail refinement_choose(const refinement *progress, uint64_t now_ms, bool is_playing);

// For a level that the user has fixed.
frame_detail refinement_keep(const refinement *progress, uint64_t now_ms, bool is_playing,
                             float lod_pixels);

void refinement_add_time(refinement *progress, double ms);

#endif
