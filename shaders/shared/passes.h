// The push constants of each pass.
#ifndef CULET_SHARED_PASSES_H
#define CULET_SHARED_PASSES_H

#include "job.h"

SHARED_CONSTANT(WIDE_GROUP, 256); // threads of a kernel that works through a plain list
SHARED_CONSTANT(TILE_SIZE, 8);    // pixels a side of a kernel that works through a picture

SHARED_CONSTANT(NO_ROW, -1);

// Where pictures of one size lie in a view's images: each in a cell, row by row.
SHARED_STRUCT(picture_grid)
{
    uint2 size;
    uint2 cell;
    uint columns;
    uint count;
};

SHARED_STRUCT(upload_args)
{
    POINTER(uint) table;
    POINTER(uint) rows; // which to write, or NO_ROW
    POINTER(uint) words;
    uint row_count;
    uint row_words;
};

SHARED_STRUCT(premultiply_args)
{
    uint2 size;
};

SHARED_STRUCT(groups_args)
{
    POINTER(uint) list; // of groups
    POINTER(instance_record) instances;
    POINTER(instance_record) saved;
    POINTER(mesh_record) meshes;
    POINTER(uint) lanes;
    POINTER(group_record) groups;
    uint count;
};

// What every pass that culls is given.
SHARED_STRUCT(cull_context)
{
    POINTER(scene_root) scene;
    POINTER(job_record) job; // the first of a set, if the pass covers several
};

// What every pass that looks at surfaces is given.
SHARED_STRUCT(scene_view)
{
    POINTER(scene_root) scene;
    POINTER(camera_record) camera;
    POINTER(options_record) options;
};

// A share of the nodes of one instance's hierarchy, for one work group. See pages.h.
SHARED_STRUCT(page_walk)
{
    uint entry;
    uint job_and_part; // 16 bits each
};

SHARED_STRUCT(cull_args)
{
    cull_context context;
    POINTER(instance_record) saved;
    POINTER(cull_counters) counters;
    POINTER(group_item) opened;
    POINTER(group_item) deferred;
    POINTER(uint) bits;
    POINTER(uint) blended;
    POINTER(page_walk) walks;
    uint jobs;
    uint most_groups; // that one of them sees
    uint fills_bins;
    uint unused;
};

SHARED_STRUCT(bins_args)
{
    cull_context context;
    POINTER(cull_counters) counters;
    POINTER(group_item) opened;
    POINTER(uint) returning;
    POINTER(uint) bits; // these two and the commands are of both phases
    POINTER(uint) ranks;
    POINTER(uint) ids;
    POINTER(draw_command) commands;
    uint phase;
};

// Where a draw finds its instances.
SHARED_STRUCT(draw_source)
{
    POINTER(uint) ids;
    POINTER(draw_command) commands;
    uint command; // the one being drawn, or NO_COMMAND if the instance index needs no base
    uint unused;
};

SHARED_CONSTANT(HZB_MIPS_AT_ONCE, 5);
SHARED_CONSTANT(HZB_SQUARE, 1 << HZB_MIPS_AT_ONCE);

SHARED_STRUCT(hzb_args)
{
    uint2 source_size;
    POINTER(uint2) keys; // these two if it reads the compute rasterizer's
    picture_grid grid;
    uint mips; // to make
    uint unused;
};

SHARED_STRUCT(merge_args)
{
    cull_context context;
    POINTER(cull_counters) counters;
};

SHARED_STRUCT(shade_args)
{
    scene_view view;
    POINTER(lighting_record) lighting;
};

// For shading a grid of pictures. Their lighting lies in an array, and their cameras and options
// evenly apart.
SHARED_STRUCT(pictures_args)
{
    shade_args first;
    picture_grid grid;
    uint camera_stride; // in words
    uint unused;
};

SHARED_STRUCT(gather_args)
{
    scene_view view;
    POINTER(camera_record) face_camera;
    uint face;
    uint unused;
    float2 offset; // of the sample, from each pixel's centre
};

SHARED_STRUCT(selection_args)
{
    POINTER(scene_root) scene;
    picture_grid grid;
    float3 color;
    uint unused;
};

SHARED_CONSTANT(CAP_COLUMNS, 32); // of the pixels that a work group caps
SHARED_CONSTANT(CAP_ROWS, 64);    // a thread for each; and so many solids share a rectangle

SHARED_STRUCT(cap_args)
{
    cull_context context;
    POINTER(uint2) rectangles;
    picture_grid grid;
};

SHARED_STRUCT(canvas_args)
{
    POINTER(scene_root) scene;
    uint first;      // in the order of sprites
    float2 position; // the camera's; the rest take a point from there to clip space
    float2 x_axis;
    float2 y_axis;
    float2 anchor;
};

SHARED_STRUCT(pack_args)
{
    POINTER(uint) pixels;
    POINTER(uint) straight_colors; // a byte for each alpha and premultiplied channel
    POINTER(camera_record) first_camera;
    picture_grid grid;
    uint camera_stride;
    uint straightens;
    uint channels; // of floats
    uint unused;
};

SHARED_STRUCT(blend_order_args)
{
    cull_context context;
    POINTER(cull_counters) counters;
    POINTER(uint) blended;
    POINTER(uint2) from;
    POINTER(uint2) to;
    POINTER(uint) ids;
    POINTER(draw_command) commands;
    uint run;   // the length of the runs that are already sorted
    uint lists; // of commands, by culet_topology
};

#endif
