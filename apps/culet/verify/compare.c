#include "compare.h"

#include <string.h>

comparison compare_surfaces(surface_pictures drawn, surface_pictures reference, size_t pixels)
{
    comparison found = {0};
    for (size_t i = 0; i < pixels; i++)
        if (drawn.raw_depth[i] != reference.raw_depth[i] || drawn.ids[i] != reference.ids[i] ||
            drawn.colors[i] != reference.colors[i])
            if (found.differing++ == 0)
                found.first = i;
    return found;
}

comparison compare_pictures(const picture *drawn, const picture *reference)
{
    comparison found = {0};
    size_t words = picture_words(drawn->kind), pixels = (size_t)drawn->width * drawn->height;
    for (size_t i = 0; i < pixels; i++)
        if (memcmp(&drawn->pixels[i * words], &reference->pixels[i * words],
                   words * sizeof *drawn->pixels) != 0)
            if (found.differing++ == 0)
                found.first = i;
    return found;
}

const char *broken_count_rule(const culet_counts *counts, culet_mode mode,
                              const culet_counts *reference)
{
    // The sums are wide, so that a count that has wrapped around cannot pass.
    if (counts->candidates !=
        (uint64_t)counts->outside_frustum + counts->sub_pixel + counts->main + counts->deferred)
        return "candidates = outside_frustum + sub_pixel + main + deferred";
    if (counts->deferred != (uint64_t)counts->post_visible + counts->post_occluded)
        return "deferred = post_visible + post_occluded";
    if (counts->history_invalid > counts->main)
        return "history_invalid <= main";
    if (mode != CULET_MODE_OCCLUSION && counts->deferred != 0)
        return "deferred = 0 without occlusion";
    if (counts->candidates != reference->candidates)
        return "candidates are the same in all modes";
    return NULL;
}
