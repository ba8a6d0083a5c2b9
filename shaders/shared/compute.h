// The lists and push constants of the compute rasterizer.
//
// Its lists are of spans: each item stands for a number of units of work, and holds the running sum
// of those. So threads share the units evenly, however unequal the items are. No list has an order,
// and none needs one.
#ifndef CULET_SHARED_COMPUTE_H
#define CULET_SHARED_COMPUTE_H

#include "diagnostics.h"

SHARED_CONSTANT(SPAN_UNIT_BITS, 40);
SHARED_CONSTANT(MOST_SPANS, 1 << 23);
SHARED_CONSTANT(SPAN_GROUP, 64);            // threads of a kernel that works through spans
SHARED_CONSTANT(MOST_SPAN_GROUPS, 1 << 14); // enough to even out their loads on any GPU

SHARED_STRUCT(span)
{
    uint end_low;
    uint end_high_and_job; // 16 bits each
    uint entry;
    uint own_end; // one past its last unit, as the instance numbers them
};

// Units are primitives in the list of runs. An instance is split first, into units that each become
// a run, if it is culled by clusters or has more than so many primitives.
SHARED_CONSTANT(LONGEST_RUN, 1 << 16);
SHARED_CONSTANT(PIECE_SIZE, 1 << 10); // a unit of one that has no clusters

SHARED_CONSTANT(STROKE_BYTES, 128); // of a large primitive that waits to be filled

// A pixel's key is 30 bits of depth over a name: the instance's slot, and as many of the highest
// bits of the primitive's number as then fit. Where more are cut off than can be tried one by one,
// a second key of depth and number gives a hint.
SHARED_CONSTANT(NAME_BITS, 34);
SHARED_CONSTANT(MOST_PRIMITIVE_BITS, 30);
SHARED_CONSTANT(MOST_SEARCHED_BITS, 2);

SHARED_FUNCTION bool needs_hints(uint primitives, uint primitive_bits)
{
    return (primitives - 1) >> primitive_bits >> MOST_SEARCHED_BITS != 0;
}

// Lines and points have keys apart from faces. A shadow map has depths, in the place of `faces`.
SHARED_STRUCT(key_buffers)
{
    POINTER(uint2) faces;
    POINTER(uint2) face_hints;
    POINTER(uint2) lines;
    POINTER(uint2) line_hints;
};

SHARED_STRUCT(list_members_args)
{
    cull_args cull;
    POINTER(span) runs;
    POINTER(span) split;
};

SHARED_STRUCT(split_args)
{
    cull_context context;
    POINTER(cull_counters) counters;
    POINTER(span) runs;
    POINTER(span) split;
    POINTER(uint) deferred;            // a bit for each unit of the first phase
    POINTER(explanation) explanations; // in the order of their slots
    uint explanation_count;
    uint phase;
};

SHARED_STRUCT(draw_args)
{
    cull_context context;
    POINTER(cull_counters) counters;
    POINTER(span) runs;
    POINTER(span) split;
    POINTER(group_item) opened;
    POINTER(page_walk) walks;
    POINTER(span) large;
    POINTER(uint) strokes;
    key_buffers keys;
    uint width;
    uint height;
    uint phase;
    uint draws_shadows;
    uint is_two_sided; // as in the options, but sooner had
    uint finds_cut;    // its runs of hierarchies are of all their triangles
};

SHARED_STRUCT(clear_maps_args)
{
    POINTER(job_record) jobs;
    POINTER(uint) texels;
    uint size;
    uint count;
};

SHARED_STRUCT(identify_args)
{
    cull_context context;
    key_buffers keys;
    POINTER(uint) post_bits;
    picture_grid grid;
    uint has_lines;
    uint marks_post;
};

#endif
