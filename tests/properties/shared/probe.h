// What the probe kernel is asked, and what it answers.
#ifndef TESTS_SHARED_PROBE_H
#define TESTS_SHARED_PROBE_H

#include "../../../shaders/shared/language.h"

SHARED_CONSTANT(PROBE_THREADS, 64);

SHARED_STRUCT(probe_answer)
{
    uint is_outside;
    uint is_between_samples;
    uint is_hidden;
    uint2 first, end; // pixels
    float nearest;
};

// Each instance has a mesh and an answer of its own.
SHARED_STRUCT(probe_args)
{
    POINTER(camera_record) camera;
    POINTER(instance_record) instances;
    POINTER(mesh_record) meshes;
    POINTER(probe_answer) answers;
    uint mips;
};

#endif
