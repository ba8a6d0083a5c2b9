// Stages the outputs that the options name, a little behind the frames being drawn.
#ifndef CULET_RECORDER_H
#define CULET_RECORDER_H

#include "options.h"
#include "pending_picture.h"
#include "shot_views.h"
#include "stats_file.h"

// One frame is written while the GPU has the next two.
enum { RECORDER_SLOTS = 3 };

typedef struct recorded_frame {
    uint64_t id; // the renderer's; 0 while the slot is free
    uint32_t index;
    culet_view view;
    pending_picture pictures[PICTURE_KINDS];
} recorded_frame;

// Set the first three fields, and zero the rest.
typedef struct output_recorder {
    const command_options *options;
    culet_renderer *renderer;
    uint32_t frame_count;

    recorded_frame slots[RECORDER_SLOTS];
    uint32_t next_slot;
    json_t *stats; // of the frames that are not yet in a file
} output_recorder;

// Takes the main view of the frame just rendered. The last frame completes all of the files.
culet_result recorder_add(output_recorder *recorder, uint32_t frame, const scene_shot *shot,
                          const shot_views *views, culet_error *error);

void recorder_free(output_recorder *recorder);

#endif
