// Measures the objects of a frame, and has their masks encoded on another thread.
#ifndef CULET_ANNOTATION_JOB_H
#define CULET_ANNOTATION_JOB_H

#include "coco_file.h"
#include "job_queue.h"

typedef struct annotation_order {
    coco_file *file;
    uint32_t frame;
    culet_view view;
    const culet_view_desc *desc;
    const char *picture_name; // for the image's `file_name`
} annotation_order;

// The frame must be the renderer's latest, and this waits for it. A stream is written before this
// returns.
culet_result submit_annotations(job_queue *queue, culet_renderer *renderer, annotation_order order,
                                culet_error *error);

#endif
