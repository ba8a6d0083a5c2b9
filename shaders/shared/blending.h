// The lists and push constants of the passes that draw what is translucent.
#ifndef CULET_SHARED_BLENDING_H
#define CULET_SHARED_BLENDING_H

#include "language.h"
#ifndef __SLANG__ // which imports it with lib.records
#include "passes.h"
#endif

SHARED_CONSTANT(BLEND_GROUP, 64); // the pixels of a tile, and the primitives of a run

// A translucent instance that culling has let through. Rectangles hold their first and last pixel,
// each with y in the upper 16 bits.
SHARED_STRUCT(blended_item)
{
    uint2 rectangle;
    float nearest; // no depth of it is greater
    uint entry;
    uint first_run; // or NO_ROW
};

SHARED_STRUCT(blended_run)
{
    uint2 rectangle;
    uint item;
    uint number; // among that item's
};

// A tile that some of its picture's items reach. None before `first` or from `end` on does.
SHARED_STRUCT(blended_tile)
{
    uint tile;
    uint first;
    uint end;
};

SHARED_STRUCT(blend_bounds_args)
{
    cull_context context;
    POINTER(cull_counters) counters;
    POINTER(uint) blended;
    POINTER(blended_item) items;
    POINTER(blended_run) runs;
    uint jobs;
    uint unused;
};

// The backdrop is a pyramid of each picture of the solid surfaces. Its levels follow each other,
// from the finest, and so do the pictures.
SHARED_STRUCT(backdrop_texel)
{
    uint2 light;          // four halves
    uint depth_and_unlit; // the nearest depth, over the unlit share in a byte
};

SHARED_FUNCTION uint backdrop_side(uint side, uint level)
{
    return ((side - 1) >> level) + 1;
}

SHARED_FUNCTION uint backdrop_levels(uint2 size)
{
    uint levels = 2;
    while (backdrop_side(size.x > size.y ? size.x : size.y, levels - 1) > 8)
        levels++;
    return levels;
}

// The texels of one picture's finest levels.
SHARED_FUNCTION uint backdrop_texels(uint2 size, uint levels)
{
    uint texels = 0;
    for (uint level = 0; level < levels; level++)
        texels += backdrop_side(size.x, level) * backdrop_side(size.y, level);
    return texels;
}

SHARED_STRUCT(backdrop_args)
{
    POINTER(backdrop_texel) texels;
    picture_grid grid;
    uint level; // to make
    uint unused;
};

SHARED_STRUCT(blend_tiles_args)
{
    pictures_args pictures;
    POINTER(cull_counters) counters;
    POINTER(blended_item) items;
    POINTER(blended_run) runs;
    POINTER(blended_tile) tiles;
    POINTER(backdrop_texel) backdrop;
    uint has_backdrop;
    uint unused;
};

#endif
