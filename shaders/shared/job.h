// A cull job, which is all that decides what is drawn, and the lists and counts that it makes.
#ifndef CULET_SHARED_JOB_H
#define CULET_SHARED_JOB_H

#include "camera.h"
#include "options.h"
#include "root.h"

SHARED_CONSTANT(LOD_EYES, 48);

// See levels.h.
SHARED_STRUCT(lod_record)
{
    float scale; // from an error to the distance at which it is tolerable; 0 for full detail
    uint is_orthographic;
    float3 eye_high;
    float3 eye_low;
    float3 forward;
    float corner_squared;       // the least (z^2 / d^2)^2 on screen, for depth z and distance d
    float3 held_eyes[LOD_EYES]; // from the eye
    float least_error;          // a page of a hierarchy whose error is no greater is never needed
    uint3 unused;
};

SHARED_CONSTANT(PHASE_MAIN, 0);
SHARED_CONSTANT(PHASE_POST, 1);
SHARED_CONSTANT(PHASE_COUNT, 2);

SHARED_CONSTANT(FATE_OUTSIDE_FRUSTUM, 0);
SHARED_CONSTANT(FATE_SUB_PIXEL, 1);
SHARED_CONSTANT(FATE_HISTORY_INVALID, 2);
SHARED_CONSTANT(FATE_MAIN_VISIBLE, 3);
SHARED_CONSTANT(FATE_DEFERRED, 4);
SHARED_CONSTANT(FATE_POST_VISIBLE, 5);
SHARED_CONSTANT(FATE_POST_OCCLUDED, 6);
SHARED_CONSTANT(FATE_COUNT, 7);

// Culling marks what it will draw in a bit set: first a bit for each list and level, then the
// bins. The rank of a bit among the set ones is its place in a list, whichever thread came first.
SHARED_CONSTANT(BLOCK_WORDS, 8);
SHARED_CONSTANT(CHUNK_BLOCKS, 256);
SHARED_CONSTANT(CHUNK_BITS, 32 * BLOCK_WORDS * CHUNK_BLOCKS);

// Which instances a job draws.
SHARED_CONSTANT(SUBSET_STILL, 1);
SHARED_CONSTANT(SUBSET_MOVING, 2);
SHARED_CONSTANT(SUBSET_ALL, 3);

// The most that one phase may have of each. With no room for items, it draws whole meshes.
SHARED_STRUCT(cluster_limits)
{
    uint items;
    uint clusters;
    uint triangles;
};

SHARED_STRUCT(job_record)
{
    camera_record camera;
    camera_record previous_camera;
    options_record options;
    POINTER(uint) subject_fates; // by slot: what became of each instance in another job
    uint subject_slots;          // how many of those are known
    uint hides_culled;           // what that job left out is left out here too
    uint history_frame;          // the frame of the previous camera and HZB
    uint fate_without_history;   // of what is then in the frustum
    uint hzb_mips;
    uint subset;
    world_span groups;
    uint keeps_seams; // its rasterizer is a host's, which needs the vertices unwelded
    cluster_limits cluster_room;
    lod_record lod;
    uint least_occluder; // without a history, what spans fewer pixels is deferred
    uint is_shadow_map;
    uint2 origin; // of its picture, in the HZB

    // For the compute rasterizer.
    uint lists_runs;
    uint lists_clusters;
    uint layer;        // which of the pictures or maps in the target is its own
    uint candidates;   // the instances in its groups
    uint2 first_pixel; // it draws none outside of these
    uint2 last_pixel;
};

// Some lanes of a group, as one job of a set sees it.
SHARED_STRUCT(group_item)
{
    uint pair; // the job times the number of groups, plus the group
    uint2 lanes;
};

// The length of a list, and the indirect dispatch that works through it.
SHARED_STRUCT(list_head)
{
    uint3 dispatch;
    uint count;
};

// A VkDrawIndexedIndirectCommand, and where its ids start when `first_instance` cannot say.
SHARED_STRUCT(draw_command)
{
    uint index_count;
    uint instance_count;
    uint first_index;
    uint vertex_offset;
    uint first_instance;
    uint first_id;
    uint key;        // see make_draw_key()
    uint first_item; // if it is culled by clusters
};

SHARED_CONSTANT(CLUSTERS_A_WORK_GROUP, 4); // whose triangles one work group takes

// One phase's way through clusters.h.
SHARED_STRUCT(generated_draw)
{
    POINTER(uint) origins; // each of its triangles' number within its level
    draw_command command;
};

SHARED_STRUCT(cluster_counters)
{
    generated_draw generated[SIDES_COUNT];
    list_head items;
    list_head kept;
    list_head sections; // of the kept clusters
    uint first_item[SIDES_COUNT];
    uint first_kept[SIDES_COUNT];
    uint overflows;
    uint unused;
    uint generated_draws;          // 1, or 0 after an overflow
    uint whole_draws[SIDES_COUNT]; // that are drawn in their place
};

// The same for a list of spans. See compute.h.
SHARED_STRUCT(span_head)
{
    uint2 sums; // 64 bits: the spans above SPAN_UNIT_BITS, and their units below
    uint3 dispatch;
    uint given; // the spans, if the CPU has listed them
};

// A VkDrawIndirectCommand with an instance for each cluster, and where those start in their list.
SHARED_STRUCT(listed_draw)
{
    uint vertex_count;
    uint instance_count;
    uint2 zeros;
    uint first;
};

// One phase's way through pages.h.
SHARED_STRUCT(page_counters)
{
    uint tested; // clusters
    uint passed;
    list_head listed; // the rest are the hardware's
    uint overflows;
    listed_draw draws[PAGED_LISTS];
};

// Of a whole set of jobs. Each job after the first has one more word of `blended`, past the end.
SHARED_STRUCT(cull_counters)
{
    span_head runs[PHASE_COUNT];
    span_head large[PHASE_COUNT];
    span_head split; // the second phase goes on after the first
    uint2 main_split_units;
    uint2 triangles;               // low and high words
    list_head opened[PHASE_COUNT]; // groups whose members are tested
    list_head deferred;            // groups with members for the second phase
    list_head returning;           // large instances with clusters for it
    list_head blended_runs;        // these two as in blending.h
    list_head blended_tiles;
    cluster_counters clusters[PHASE_COUNT];
    list_head walks; // in these two, the second phase goes on after the first
    list_head open_pages;
    uint main_walks;
    uint unused;
    page_counters pages[PHASE_COUNT];
    uint draws[PHASE_COUNT * LIST_COUNT];
    uint fates[FATE_COUNT];
    uint nearest_depth; // these two only for debug pictures
    uint inverted_furthest_depth;
    uint blended;
};

SHARED_FUNCTION uint make_draw_key(uint mesh_and_pipeline, uint mesh_kind, uint level)
{
    return (mesh_and_pipeline & ~INSTANCE_TRAITS) | mesh_kind << 24 | level << 28;
}

SHARED_FUNCTION uint bin_of_draw(uint key)
{
    return key & ((1U << 24) - 1);
}

SHARED_FUNCTION uint list_of_draw(uint key)
{
    return list_for(pipeline_of(key), key >> 24 & 15);
}

SHARED_FUNCTION uint level_of_draw(uint key)
{
    return key >> 28;
}

// Whether a job lists an instance as blended. Culet's own rasterizers draw the solid parts from
// bins and blend the rest. A host has alphas of its own, so it is left to blend all of the
// instance.
SHARED_FUNCTION bool is_listed_as_blended(uint mesh_and_pipeline, bool is_hosts)
{
    return (mesh_and_pipeline & (INSTANCE_TRANSLUCENT | (is_hosts ? INSTANCE_BLENDS : 0))) != 0;
}

SHARED_CONSTANT(NO_COMMAND, 0x7FFFFFFF);

// An entry of a list of ids, and of the visibility buffer: a slot, a level and these flags.
SHARED_CONSTANT(ENTRY_POST, 1 << 30);      // drawn in the second phase
SHARED_CONSTANT(ENTRY_CLOCKWISE, 1 << 30); // blended: this draw is of the clockwise faces
SHARED_CONSTANT(ENTRY_NOTHING, -1);

SHARED_FUNCTION uint make_entry(uint slot, uint level)
{
    return slot | level << SLOT_BITS;
}

SHARED_FUNCTION uint slot_of(uint entry)
{
    return entry & ((1U << SLOT_BITS) - 1);
}

SHARED_FUNCTION uint level_of(uint entry)
{
    return entry >> SLOT_BITS & 15;
}

#endif
