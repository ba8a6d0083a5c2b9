// Stages the outputs that the options name, a little behind the frames being drawn. Pictures are
// encoded and written on all cores.
#ifndef CULET_RECORDER_H
#define CULET_RECORDER_H

#include "coco_file.h"
#include "job_queue.h"
#include "options/options.h"
#include "picture.h"
#include "stats_file.h"
#include "view_set.h"

// One frame is read back while the GPU has the next two.
enum { RECORDER_SLOTS = 3 };

typedef struct recorded_frame {
    uint64_t id; // the renderer's; 0 while the slot is free
    uint32_t index;
    culet_view view;
    pending_picture pictures[PICTURE_KINDS];
    culet_readback coverage; // or null
} recorded_frame;

typedef struct output_recorder {
    // These may be changed between frames.
    culet_diagnostics diagnostics;
    uint32_t view;        // which of a plan's views is recorded; the main one
    bool always_captures; // the last frame, whether or not a file is named for it

    culet_capture *capture; // the latest, or NULL

    const command_options *options;
    const loaded_scene *scene; // NULL for a capture
    culet_renderer *renderer;
    uint32_t frame_count;
    recorded_frame slots[RECORDER_SLOTS];
    uint32_t next_slot;
    stats_file stats;
    coco_file annotations;
    job_queue *jobs; // NULL until there is one
    bool has_lost_depth;
} output_recorder;

output_recorder recorder_for(const command_options *options, const loaded_scene *scene,
                             culet_renderer *renderer, uint32_t frame_count);

// Renders a plan and records it. The last frame completes all of the files.
culet_result recorder_draw(output_recorder *recorder, uint32_t frame, const frame_plan *plan,
                           view_set *views, culet_error *error);

// The same in two halves, for a view that the caller renders in between.
culet_result recorder_before_frame(output_recorder *recorder, uint32_t frame, culet_view view,
                                   culet_error *error);
culet_result recorder_after_frame(output_recorder *recorder, uint32_t frame, culet_view view,
                                  const culet_view_desc *desc, culet_error *error);

void recorder_free(output_recorder *recorder);

// For when something is asked of a last frame in which the main view sleeps or has no size.
culet_result fail_without_main_view(uint32_t frame, culet_error *error);

#endif
