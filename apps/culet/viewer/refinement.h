// The level of detail while the camera rests. It rises to full detail in steps, each timed before
// the next is tried, since in a huge scene one frame of full detail could take minutes. A step
// of a scene that streams is timed once its pages have come.
#ifndef CULET_VIEWER_REFINEMENT_H
#define CULET_VIEWER_REFINEMENT_H

#include <culet/culet.h>

enum { REFINEMENT_STEPS = 5 };

typedef struct refinement {
    uint64_t moved_ms; // when the camera last moved
    uint32_t timed_steps;
    double step_ms[REFINEMENT_STEPS];
    uint64_t stalled_ms;     // since when pages are missing and none arrives
    uint32_t stalled_frames; // likewise
    bool lacks_memory;       // so the missing pages will never come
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

// Takes a finished frame's counts, and tells whether to draw it again for the pages that it missed.
bool refinement_awaits_pages(refinement *progress, culet_page_counts pages, uint64_t now_ms);

void refinement_add_time(refinement *progress, double ms);

#endif
