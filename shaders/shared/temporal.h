// Temporal anti-aliasing. docs/antialiasing.md has its rules.
#ifndef CULET_SHARED_TEMPORAL_H
#define CULET_SHARED_TEMPORAL_H

#include "language.h"
#ifndef __SLANG__ // which imports it with lib.records
#include "passes.h"
#endif

// A view's samples take so many places in turn. Its age counts the frames in its history, and goes
// from twice this back to this.
SHARED_CONSTANT(TEMPORAL_PHASES, 16);

// A track is what a sample shows: its motion in the view's pixels as two halves, its distance now
// and a frame before, and its owner with these flags. An owner is a slot plus 1, or 0 for the sky.
SHARED_CONSTANT(OWNER_MASK, (2 << SLOT_BITS) - 1);
SHARED_CONSTANT(TRACK_IS_NEW, 2 << SLOT_BITS);
SHARED_CONSTANT(TRACK_REPEATS, 4 << SLOT_BITS); // it has the light that it had in this place before
SHARED_CONSTANT(TRACK_IS_THIN, 8 << SLOT_BITS); // so the next frame's samples may miss it

SHARED_STRUCT(temporal_args)
{
    POINTER(scene_root) scene;
    POINTER(camera_record) camera;
    POINTER(camera_record) earlier_camera;
    uint2 size;
    uint2 samples; // across and down
    float2 offset; // of each from its pixel's centre
    uint slots;
    uint sampler; // bilinear, and clamped
    uint maps_tones;
    uint has_history;
};

#endif
