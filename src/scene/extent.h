// What shadows are fitted to: a box around the scene, which may be too large and is never too
// small, and how large its instances are. Nothing is kept until they are first asked for.
//
// World 0 is followed edit by edit. Any other is measured when one of its cameras needs it.
#ifndef CULET_SCENE_EXTENT_H
#define CULET_SCENE_EXTENT_H

#include "base/array.h"

typedef struct scene scene;

// Empty if `low` is above `high`, and may be infinite.
typedef struct world_box {
    double low[3], high[3];
} world_box;

enum { SIZE_OCTAVES = 128, MOST_REMEASURED = 1 << 16 }; // instances

// What shadows are fitted to.
typedef struct scene_scale {
    world_box box;
    double small_size; // the median of the instances' sizes
    double large_size; // the same, with each counting by its size
} scene_scale;

typedef struct measurement {
    world_box box;
    uint32_t sizes[SIZE_OCTAVES]; // how many instances have each
} measurement;

typedef struct world_extent {
    uint64_t frame;    // in which it was measured; 0 if it has not been
    scene_scale scale; // with world 0's instances
    measurement still; // of its own
} world_extent;

typedef struct scene_extent {
    scene_scale scale;
    bool is_given; // that has been set from outside, for this frame

    uint64_t frame;       // of the latest update; 0 if there has been none, and the rest is unknown
    uint64_t fresh_frame; // of the latest that measured all afresh
    world_box still, moving;
    uint32_t sizes[SIZE_OCTAVES]; // how many instances have each
    uint64_t departures;          // instances that are still counted as they were

    ARRAY(world_extent) worlds;
} scene_extent;

static inline bool extent_is_kept(const scene_extent *extent)
{
    return extent->frame != 0;
}

// Notes an instance that has joined a group, or has a new mesh.
void extent_add(scene *s, uint32_t slot);

// These two only if it is kept.
void extent_note_move(scene *s, uint32_t slot);
void extent_note_transform(scene *s, uint32_t slot, const culet_transform *transform,
                           uint32_t mesh);

void extent_note_pose(scene *s, uint32_t mesh);

// Brings world 0 up to date, once the scene has been sealed; and then another.
// With `forgets`, a scene of up to MOST_REMEASURED is measured as if it had been made as it is.
void extent_update(scene *s, bool forgets);
culet_result extent_update_world(scene *s, uint32_t world);

const scene_scale *extent_scale(const scene *s, uint32_t world);

#endif
