// What is behind a culet_renderer.
#ifndef CULET_RENDERER_RENDERER_H
#define CULET_RENDERER_RENDERER_H

#include "renderer/batches.h"
#include "renderer/queries.h"
#include "renderer/readback.h"
#include "renderer/reports.h"

// Returns from a public function unless it was given a renderer, and an argument that it needs.
#define REQUIRE(renderer, argument, condition)                                                     \
    do {                                                                                           \
        if (!(renderer))                                                                           \
            return CULET_ERROR_ARGUMENT;                                                           \
        if (!(condition))                                                                          \
            return FAIL(&(renderer)->ctx, CULET_ERROR_ARGUMENT, "%s: " argument " is NULL",        \
                        __func__);                                                                 \
    } while (0)

struct culet_renderer {
    context ctx;
    gpu_device gpu;
    scene scene;
    frame frame;

    slot_pool view_slots;
    ARRAY(view) views;
    ARRAY(view_reports) reports; // by view
    frame_plan plan;             // of the frame that is being built

    uint32_t frames_in_flight;
    frame_queries queries[CULET_MAX_FRAMES_IN_FLIGHT]; // by frame id
    uint64_t texture_submission;                       // the latest that went ahead of a frame

    slot_pool readback_slots;
    ARRAY(readback) readbacks;
    ARRAY(culet_coverage) coverage; // the latest list that was handed over
    index_array alone_pixels;       // of its objects, if those were asked for
    view_targets alone_targets;     // that they were drawn into

    slot_pool batch_slots;
    ARRAY(camera_batch *) batches;
};

culet_result renderer_find_view(culet_renderer *r, culet_view handle, view **found);

// Fails, saying why, unless its latest frame made that output or had no pixels.
culet_result renderer_check_picture(culet_renderer *r, const view *v, culet_output output);

// Fails unless each view is live and listed once.
culet_result renderer_list_views(culet_renderer *r, const culet_view *handles, size_t count,
                                 const view *found[CULET_MAX_VIEWS]);

// Submits one frame. Its statistics go to the views that have these handles, or else to the batch.
// CULET_NOT_READY if that should try fewer cameras.
culet_result renderer_render(culet_renderer *r, const view_order *orders, size_t count,
                             const culet_view *handles, culet_batch batch);

#endif
