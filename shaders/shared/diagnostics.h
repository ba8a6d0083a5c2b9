// The records and push constants of the passes that run only when asked for.
#ifndef CULET_SHARED_DIAGNOSTICS_H
#define CULET_SHARED_DIAGNOSTICS_H

#include "passes.h"

SHARED_STRUCT(depth_test)
{
    uint made;
    uint hidden;
    uint mip;
    float nearest;
    float furthest;
};

// The CPU fills in the first six fields, and the fate if it has culled.
SHARED_STRUCT(explanation)
{
    uint slot;
    uint generation;
    uint lane_row;
    uint id;
    uint is_blended;
    uint fate_if_outside; // a culet_fate
    uint fate;
    uint previous_is_valid;
    uint2 first; // of the footprint
    uint2 size;
    float nearest;
    uint clusters;
    uint clusters_drawn;
    depth_test previous;
    depth_test current;
};

SHARED_STRUCT(explain_args)
{
    cull_context context;
    POINTER(instance_record) saved;
    POINTER(uint) bits;
    POINTER(explanation) explanations;
    POINTER(uint) fates; // by slot
    POINTER(uint) blended;
    POINTER(cull_counters) counters;
    uint count;
    uint phases; // that the GPU has culled
    uint culls_nothing;
};

SHARED_STRUCT(explain_clusters_args)
{
    cull_context context;
    POINTER(explanation) explanations;
    POINTER(cull_counters) counters;
    POINTER(uint) bits;
    POINTER(uint) ranks;
    POINTER(draw_command) commands;
    POINTER(uint) passed;
    uint count;
    uint phases;
};

SHARED_CONSTANT(PAINT_FATES, 0);
SHARED_CONSTANT(PAINT_IDS, 1);
SHARED_CONSTANT(PAINT_DEPTHS, 2);
SHARED_CONSTANT(PAINT_LEVELS, 3);
SHARED_CONSTANT(PAINT_CLUSTERS, 4);

SHARED_STRUCT(paint_args)
{
    cull_context context;
    POINTER(cull_counters) counters;
    uint paint;
    uint mip;
    uint has_history;
};

#endif
