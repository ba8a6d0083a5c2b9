// A batch is a view that no user sees, whose images hold a grid of pictures, and the arrays that
// those are packed into.
#ifndef CULET_RENDERER_BATCHES_H
#define CULET_RENDERER_BATCHES_H

#include "gpu/download.h"
#include "renderer/reports.h"

typedef struct camera_batch {
    view view;
    view_reports reports; // which ask for nothing
    uint32_t capacity, outputs;
    gpu_memory memory; // of its arrays
    picture_grid grid; // of as many pictures as one frame may draw
    picture_arrays arrays;
    gpu_resource *copies[MAX_OUTPUTS]; // on the host, unless the arrays stay on the GPU
    gpu_download download;

    // Of the latest call.
    ARRAY(camera) cameras; // and then their earlier ones, if it has motion
    uint64_t first_frame, submission;
    bool has_pictures, is_cut;
    culet_stats stats;
} camera_batch;

// NULL is allowed.
void batch_free(gpu_device *gpu, camera_batch *batch);

#endif
