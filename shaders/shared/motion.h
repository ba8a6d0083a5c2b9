// The push constants of the passes that follow what moves.
#ifndef CULET_SHARED_MOTION_H
#define CULET_SHARED_MOTION_H

#include "language.h"
#ifndef __SLANG__ // which imports it with lib.records
#include "passes.h"
#endif

// What a view's frame before has kept of the scene. All that is past it has not moved.
SHARED_STRUCT(motion_args)
{
    pictures_args pictures;
    POINTER(camera_record) earlier_camera; // of the first
    POINTER(instance_record) instances;
    POINTER(instance_detail) details;
    POINTER(float3) positions;
    uint slots;
    uint first_vertex;
    uint vertices;
    uint frame; // in which those were kept
    uint has_earlier;
    uint age;      // these two for tracks: see temporal.h
    float2 offset; // of each sample from its pixel's centre
};

// Brings what is kept up to date, where only instances that are grouped as moving have changed.
SHARED_STRUCT(keep_args)
{
    POINTER(scene_root) scene;
    POINTER(instance_record) instances;
    POINTER(instance_detail) details;
    uint frame; // in which those were kept
    uint unused;
};

#endif
