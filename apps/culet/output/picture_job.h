// Has a picture from the GPU copied out, encoded and staged on another thread.
#ifndef CULET_PICTURE_JOB_H
#define CULET_PICTURE_JOB_H

#include "job_queue.h"
#include "picture.h"
#include "staged_files.h"

typedef struct picture_order {
    const char *path;
    file_writer *write;
    bool *has_lost_depth; // set, with a notice, by the first file that cannot hold a surface
} picture_order;

// A stream is written before this returns, so that it keeps its place among all that is written.
culet_result submit_picture(job_queue *queue, pending_picture *pending, culet_renderer *renderer,
                            picture_order order, culet_error *error);

#endif
