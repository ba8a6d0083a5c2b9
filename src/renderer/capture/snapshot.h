// A sealed scene, written in the capture format.
#ifndef CULET_CAPTURE_SNAPSHOT_H
#define CULET_CAPTURE_SNAPSHOT_H

#include "renderer/capture/motion.h"

// Only the GPU knows where a moved instance was and what a texture holds, so those are filled in
// when the frame has finished.
typedef struct transform_blank {
    size_t offset;
    uint32_t saved_row;
} transform_blank;

typedef struct texture_blank {
    size_t offset;
    gpu_resource *pixels;
} texture_blank;

typedef struct scene_snapshot {
    byte_array bytes;
    ARRAY(transform_blank) blanks;
    ARRAY(texture_blank) textures;
    motion_snapshot motion;
} scene_snapshot;

// `history_frame` is 0 if the view has no history. Free the snapshot whether or not this succeeds.
culet_result snapshot_take(frame *f, const view *v, uint64_t history_frame,
                           scene_snapshot *snapshot);
void snapshot_fill_blanks(context *ctx, scene_snapshot *snapshot, const instance_record *saved);
void snapshot_free(gpu_device *gpu, scene_snapshot *snapshot);

#endif
