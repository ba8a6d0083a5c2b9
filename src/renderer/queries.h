// Follows each frame from its submission until its counts and times have reached its views.
#ifndef CULET_RENDERER_QUERIES_H
#define CULET_RENDERER_QUERIES_H

#include "frame/memory_check.h"

enum { OWNER_FRAME = 0 }; // graph::owner of the passes that no view owns; a view's is its index + 1

typedef struct queried_view {
    culet_view handle;
    uint32_t owner; // see view_plan
} queried_view;

// What a submitted frame will have to tell, once it has finished.
typedef struct frame_queries {
    uint64_t frame; // 0 if there is nothing to collect
    uint64_t submission;
    ARRAY(queried_view) views; // as in the plan
    culet_batch batch;         // in their place
    ARRAY(graph_span) spans;
    gpu_resource *counters; // one for each view
    gpu_resource *page_requests;
    bool has_page_requests;
    uint32_t missing_pages;
    canaries canaries;
    VkQueryPool timestamps;
    key_array ticks; // as many as the pool has queries
} frame_queries;

frame_queries *queries_of(culet_renderer *r, uint64_t frame_id);

// While the frame is built, in this order.
culet_result queries_begin(culet_renderer *r, frame_queries *queries, const culet_view *views,
                           culet_batch batch);
culet_result queries_add_counters(frame *f, frame_queries *queries, uint32_t view_index);
culet_result queries_finish(culet_renderer *r, frame_queries *queries);

// Once it has been submitted. `shared` holds its id and the CPU's times.
void queries_submitted(culet_renderer *r, frame_queries *queries, culet_stats shared);

// Hands a finished frame's figures to its views, which frees them for another.
culet_result queries_collect(culet_renderer *r, frame_queries *queries, culet_wait wait);

void queries_free(culet_renderer *r, frame_queries *queries);

#endif
