// The root, through which shaders reach all of the scene.
#ifndef CULET_SHARED_ROOT_H
#define CULET_SHARED_ROOT_H

#include "canvas.h"
#include "lighting.h"
#include "material.h"
#include "scene.h"

// Each is a table_kind, a pointer in the root, and the type of a row.
#define SCENE_TABLES(X)                                                                            \
    X(TABLE_INSTANCES, instances, instance_record)                                                 \
    X(TABLE_DETAILS, details, instance_detail)                                                     \
    X(TABLE_GROUPS, groups, group_record)                                                          \
    X(TABLE_LANES, lanes, uint)                                                                    \
    X(TABLE_MESHES, meshes, mesh_record)                                                           \
    X(TABLE_LEVELS, levels, level_record)                                                          \
    X(TABLE_MATERIALS, materials, material_record)                                                 \
    X(TABLE_LOBES, lobes, uint)                                                                    \
    X(TABLE_REFLECTANCE, reflectance, float)                                                       \
    X(TABLE_ENVIRONMENT, environment, uint)                                                        \
    X(TABLE_POSITIONS, positions, float3)                                                          \
    X(TABLE_ATTRIBUTES, attributes, uint)                                                          \
    X(TABLE_INDICES, indices, uint)                                                                \
    X(TABLE_CLUSTERS, clusters, cluster_record)                                                    \
    X(TABLE_PAGES, pages, page_record)                                                             \
    X(TABLE_NODES, nodes, page_bounds)                                                             \
    X(TABLE_SOLIDS, solids, solid_record)                                                          \
    X(TABLE_SOLID_PARTS, solid_parts, uint)                                                        \
    X(TABLE_DEFORMATIONS, deformations, uint)                                                      \
    X(TABLE_LIGHTS, lights, light_record)                                                          \
    X(TABLE_WORLD_GROUPS, world_groups, uint)                                                      \
    X(TABLE_WORLD_LIGHTS, world_lights, uint)                                                      \
    X(TABLE_SKY_LUT, sky_lut, float2)                                                              \
    X(TABLE_SPRITES, sprites, sprite_record)                                                       \
    X(TABLE_SPRITE_ORDER, sprite_order, uint)

// What few instances use. Each is a table_kind, a field of culet_instance_desc that has one word,
// and its section in a capture. A table is empty until a word is other than 0, as are all past its
// end.
#define SIDE_TABLES(X)                                                                             \
    X(TABLE_TINTS, tint, "TINT")                                                                   \
    X(TABLE_LAYERS, layers, "LAYR")                                                                \
    X(TABLE_FLAGS, flags, "FLAG")                                                                  \
    X(TABLE_WORLDS, world, "WRLD")

SHARED_CONSTANT(FLAG_HIDDEN, 1);
SHARED_CONSTANT(FLAG_SELECTED, 2);

// Of an instance's words, in a view that has these layers and this world.
SHARED_FUNCTION bool is_shown(uint layers, uint flags, uint world, uint view_layers,
                              uint view_world)
{
    return (flags & FLAG_HIDDEN) == 0 && ((layers != 0 ? layers : 1) & view_layers) != 0 &&
           (world == 0 || world == view_world);
}

SHARED_STRUCT(side_table)
{
    POINTER(uint) words;
    uint count;
    uint unused;
};

// Where the bins lie in a job's lists.
SHARED_STRUCT(bin_layout)
{
    uint level_count; // rows of the level table
    uint first_bin_bit;
    uint chunk_count;               // of one phase's bit set
    uint command_count;             // of one phase
    uint first_command[LIST_COUNT]; // of each list, within one phase's
};

// The sizes of the compute rasterizer's lists and keys. See compute.h.
SHARED_STRUCT(compute_layout)
{
    uint run_room;
    uint split_room;
    uint large_room;
    uint deferred_room; // in clusters
    uint rectangle_room;
    uint primitive_bits; // of a key
};

#define ROOT_POINTER(kind, name, row) POINTER(row) name;
#define ROOT_SIDE_TABLE(kind, name, tag) side_table name;

SHARED_STRUCT(scene_root)
{
    SCENE_TABLES(ROOT_POINTER)
    SIDE_TABLES(ROOT_SIDE_TABLE)
    bin_layout bins;
    compute_layout compute;
    uint frame;
    uint group_count;
    uint has_lines_or_points;
    uint max_work_groups;
    uint has_multi_draw;
    uint blended_room; // of each job
    uint solid_count;
    uint page_room; // these two as in pages.h
    uint listed_room;
};

#endif
