#include "refinement.h"

#include <math.h>

enum { REST_MS = 300 };

// If no missing page arrives for so long and for so many frames, there is no room for any.
enum { STALLED_MS = 1000, STALLED_FRAMES = 4 };
static const char lacks_memory[] = "needs more --memory";

// A quarter of the error takes about four times the triangles.
static const float step_pixels[REFINEMENT_STEPS] = {1, 1.f / 4, 1.f / 16, 1.f / 64, 0};

// Frames longer than the first feel sluggish. After one longer than the second, the next step
// might meet the system's watchdog, which on Windows allows two seconds.
static const double fluent_ms = 50, longest_ms = 500;

// Where the coarsest step takes nearly as long, there is nothing to gain by it.
static bool is_slow(const refinement *progress, uint32_t step)
{
    return progress->step_ms[step] > fluent_ms &&
           progress->step_ms[step] > 2 * progress->step_ms[0];
}

// All of them are in one frame, which the watchdog must not meet either.
static uint32_t samples_at(const refinement *progress, uint32_t step, bool is_playing)
{
    double fitting = 2 * longest_ms / fmax(progress->step_ms[step], 1);
    return is_playing ? 0 : (uint32_t)fmin(fmax(fitting - 1, 1), CULET_MAX_SAMPLES);
}

static frame_detail stay_for_memory(const refinement *progress, uint32_t step, bool is_playing)
{
    return (frame_detail){step_pixels[step], .status = lacks_memory,
                          .is_slow = is_slow(progress, step),
                          .samples = samples_at(progress, step, is_playing)};
}

void refinement_restart(refinement *progress, uint64_t now_ms)
{
    *progress = (refinement){.moved_ms = now_ms};
}

frame_detail refinement_choose(const refinement *progress, uint64_t now_ms, bool is_playing)
{
    if (now_ms - progress->moved_ms < REST_MS)
        return (frame_detail){step_pixels[0], .status = "full when at rest",
                              .until_ms = progress->moved_ms + REST_MS};
    for (uint32_t step = 1; step < progress->timed_steps; step++) {
        bool slow = is_slow(progress, step);
        if (slow && is_playing)
            return (frame_detail){step_pixels[step - 1], .status = "finer when paused"};
        if (step == REFINEMENT_STEPS - 1 && !progress->lacks_memory)
            return (frame_detail){step_pixels[step], .status = "full", .is_slow = slow,
                                  .samples = samples_at(progress, step, is_playing)};
        if (slow && progress->step_ms[step] > longest_ms)
            return (frame_detail){step_pixels[step], .status = "full is too slow", .is_slow = true,
                                  .samples = 1};
    }
    if (progress->lacks_memory && progress->timed_steps > 0)
        return stay_for_memory(progress, progress->timed_steps - 1, is_playing);
    float pixels = step_pixels[progress->timed_steps];
    return (frame_detail){pixels, .status = pixels > 0 ? "refining" : "full", .needs_timing = true};
}

frame_detail refinement_keep(const refinement *progress, uint64_t now_ms, bool is_playing,
                             float lod_pixels)
{
    frame_detail detail = {lod_pixels, .status = progress->lacks_memory ? lacks_memory : "fixed",
                           .is_fixed = true};
    if (now_ms - progress->moved_ms < REST_MS)
        detail.until_ms = progress->moved_ms + REST_MS;
    else if (progress->timed_steps == 0)
        detail.needs_timing = true;
    else
        detail.samples = samples_at(progress, 0, is_playing);
    return detail;
}

bool refinement_awaits_pages(refinement *progress, culet_page_counts pages, uint64_t now_ms)
{
    if (pages.missing == 0 || pages.arrived > 0)
        progress->stalled_frames = 0;
    else if (progress->stalled_frames++ == 0)
        progress->stalled_ms = now_ms;
    else if (progress->stalled_frames > STALLED_FRAMES &&
             now_ms - progress->stalled_ms > STALLED_MS)
        progress->lacks_memory = true;
    return pages.missing > 0 && !progress->lacks_memory;
}

void refinement_add_time(refinement *progress, double ms)
{
    progress->step_ms[progress->timed_steps++] = ms;
}
