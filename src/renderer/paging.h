// Gets the pages of a frame's jobs: first, for views that wait, and else as the frame asks for
// them.
#ifndef CULET_RENDERER_PAGING_H
#define CULET_RENDERER_PAGING_H

#include "renderer/plan.h"
#include "renderer/queries.h"

// Whether the CPU will look for the pages of such a view, and so at transforms.
bool paging_searches(const scene *s, const view_settings *settings);

// Once the jobs are planned. If the pages of several cameras of a batch cannot fit, the result is
// CULET_NOT_READY.
culet_result paging_plan(culet_renderer *r, const view_order *orders, frame_queries *queries);

// Around the passes of all jobs.
void paging_begin(frame *f, const frame_queries *queries);
culet_result paging_end(frame *f, const frame_queries *queries);

// Once the frame has finished. Adds to what it has lacked.
culet_result paging_collect(scene *s, frame_queries *queries);

culet_page_counts paging_counts(scene *s);

#endif
