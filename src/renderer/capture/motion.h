// The PAST section: where the instances and the vertices were that a frame's motion starts from.
#ifndef CULET_CAPTURE_MOTION_H
#define CULET_CAPTURE_MOTION_H

#include "frame/frame.h"
#include "renderer/capture/stream.h"
#include "view/view.h"

// Only the GPU has those, so the section is written when the frame has finished.
typedef struct motion_snapshot {
    kept_scene kept;
    gpu_resource *instances, *details, *positions;
    key_array births_and_slots; // in the capture's order, as are these
    ARRAY(range) vertices;      // of each mesh; none unless it deforms, and was kept
} motion_snapshot;

// Each of `meshes` ends with a slot. Free the snapshot whether or not this succeeds.
culet_result motion_snapshot_take(frame *f, const view *v, const key_array *meshes,
                                  motion_snapshot *snapshot);
void motion_snapshot_write(stream *s, const motion_snapshot *snapshot);
void motion_snapshot_free(gpu_device *gpu, motion_snapshot *snapshot);

// The scene is the capture's, in a fresh renderer, and the view has its history.
culet_result motion_restore(stream *s, frame *f, scene *restored, view *v);

#endif
