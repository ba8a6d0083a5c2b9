// What the steps of building a hierarchy share. A group of clusters is a page in the making.
#ifndef CULET_IMPORT_COOK_GROUP_H
#define CULET_IMPORT_COOK_GROUP_H

#include "base/workers.h"
#include "cook/cube.h"
#include "cook/page.h"

#include <stdatomic.h>

// What the simplifier may do, once a whole level is stuck.
enum {
    COOK_CROSSES_SEAMS = 1,
    COOK_MOVES_BORDERS = 2,
    COOK_LAST_RESORT = 4, // any error will do, and tangles are snapped to a grid
};

#define COOK_SHARED UINT32_MAX

// The vertices that all levels use.
typedef struct cook_surface {
    culet_mesh_desc mesh; // its positions change where leaves grow
    cook_cube cube;
    uint32_t *welded; // for each vertex, its place: the first vertex that lies there
    uint8_t *borders; // as cook_find_borders() gives them
    // For each place, the group of this level that uses it plus 1, or COOK_SHARED.
    _Atomic uint32_t *owners;
    unsigned freedoms;
    import_workers workers; // for steps that report no progress
} cook_surface;

typedef struct cook_cluster {
    const uint32_t *indices;
    const uint32_t *outline; // the places that it may share, and one at the least; not in level 0
    uint32_t triangle_count, outline_count;
    uint32_t source; // the group of the level below that it was made of
    float error;
} cook_cluster;

typedef struct cook_move {
    uint32_t vertex;
    cook_point position;
} cook_move;

// What simplifying a group gives.
typedef struct cook_outcome {
    cook_cluster *clusters;
    cook_move *moves; // of vertices that no other group uses
    uint32_t cluster_count, move_count;
    import_arena memory;
} cook_outcome;

typedef struct cook_group {
    const cook_cluster *clusters;
    culet_page_info info;
    uint32_t sources[CULET_PAGE_CLUSTERS];
    cook_encoded_page page;
    import_arena memory; // of the page
    cook_outcome outcome;
} cook_group;

typedef struct cook_level {
    cook_group *groups;
    uint32_t group_count;
    import_arena memory; // of the groups' clusters
} cook_level;

// A group as a mesh of its own.
typedef struct cook_patch {
    culet_mesh_desc mesh;
    uint32_t *vertices; // the surface's, for each of its own
} cook_patch;

// Orders the triangles and vertices for caches and for encoding. Fails only for want of memory.
bool cook_gather_group(const cook_surface *surface, const cook_group *group, cook_patch *patch,
                       import_arena *memory);

// Sets the page and its box. Fails only for want of memory.
bool cook_encode_group(cook_group *group, const cook_patch *patch);

#endif
