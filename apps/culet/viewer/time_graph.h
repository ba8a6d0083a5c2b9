// The GPU's time in recent frames, stacked by pass.
#ifndef CULET_VIEWER_TIME_GRAPH_H
#define CULET_VIEWER_TIME_GRAPH_H

#include "ui.h"

enum { GRAPH_FRAMES = 120, GRAPH_PASSES = 24 };

// A view's recent statistics.
typedef struct frame_history {
    culet_stats latest;
    uint32_t latest_places[CULET_MAX_TIMED_PASSES]; // of its passes, in `pass_names`
    uint32_t frames;                                // ever added
    uint32_t pass_count;
    const char *pass_names[GRAPH_PASSES];
    float ms[GRAPH_FRAMES][GRAPH_PASSES];
} frame_history;

void history_add(frame_history *history, const culet_stats *stats);

// In lines of text, the legend included.
uint32_t time_graph_height(const frame_history *history);

void time_graph_draw(ui_context *ui, const frame_history *history, ui_rect rect);

#endif
