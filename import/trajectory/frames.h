// A trajectory, and how the readers fill it.
#ifndef CULET_IMPORT_TRAJECTORY_FRAMES_H
#define CULET_IMPORT_TRAJECTORY_FRAMES_H

#include "base/arena.h"
#include "trajectory/reader.h"

#include <culet/culet_trajectory.h>

enum { TRAJECTORY_MAX_FRAMES = 10000000, TRAJECTORY_MAX_NAME = 1000, TRAJECTORY_MAX_FILES = 2 };

struct culet_trajectory {
    culet_trajectory_frame *frames;
    size_t count, capacity;
    const char *files[TRAJECTORY_MAX_FILES];
    bool has_distortion, has_rolling_shutter;
    import_arena strings;
};

// Refuses more than TRAJECTORY_MAX_FRAMES of `things`.
bool trajectory_check_count(trajectory_reader *reader, uint64_t count, const char *things);

// Makes room for one more item after `count`. NULL on failure, which leaves `items` as it was.
void *trajectory_grow(trajectory_reader *reader, void *items, size_t size, size_t count,
                      size_t *capacity);

// A frame that gives nothing yet, valid until the next is added. NULL on failure.
culet_trajectory_frame *trajectory_add_frame(culet_trajectory *trajectory,
                                             trajectory_reader *reader);

bool trajectory_name_frame(culet_trajectory *trajectory, trajectory_reader *reader,
                           culet_trajectory_frame *frame, const char *name);

// Lists the reader's file among those that were read.
bool trajectory_add_file(culet_trajectory *trajectory, trajectory_reader *reader);

#endif
