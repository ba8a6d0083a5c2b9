// Follows each frame from its submission until its counts and times have reached its views.
#ifndef CULET_RENDERER_STATS_H
#define CULET_RENDERER_STATS_H

#include "renderer/renderer.h"

static inline flight *flight_of(culet_renderer *r, uint64_t frame_id)
{
    return &r->flights[frame_id % r->frames_in_flight];
}

// While the frame is built, in this order.
culet_result flight_begin(culet_renderer *r, flight *record, const culet_view *views, size_t count);
culet_result flight_add_tally(frame *f, flight *record, uint32_t view_index);
culet_result flight_label_passes(culet_renderer *r, flight *record);

// Once it has been submitted. `shared` holds its id and the CPU's times.
void flight_depart(culet_renderer *r, flight *record, culet_stats shared);

// Hands a finished frame's figures to its views, which frees the record for another.
culet_result flight_land(culet_renderer *r, flight *record, culet_wait wait);

void flight_free(culet_renderer *r, flight *record);

#endif
