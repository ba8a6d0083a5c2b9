// Checks a mesh's desc and packs its vertices and indices into the scene's tables.
#ifndef CULET_SCENE_GEOMETRY_H
#define CULET_SCENE_GEOMETRY_H

#include "gpu/ranges.h"
#include "scene/table.h"

#include "shared/deformation.h"

typedef struct scene scene;

typedef enum range_kind {
    RANGE_VERTICES,
    RANGE_ATTRIBUTES,
    RANGE_INDICES, // of all levels, then the same again welded, if they are
    RANGE_CLUSTERS,
    RANGE_LEVELS,
    RANGE_DEFORMATION,
    RANGE_PAGES,
    RANGE_NODES,
    RANGE_COUNT,
    PAGE_RANGES = RANGE_LEVELS, // a page of a hierarchy takes the kinds before this
} range_kind;

typedef struct geometry {
    range ranges[RANGE_COUNT];
    deformation_layout deformation;
    mesh_record record;
    struct hierarchy *hierarchy; // or NULL
} geometry;

table *geometry_table(scene *s, range_kind kind);

// Takes a range of each kind, and extends the tables. After a failure, release them.
culet_result geometry_take(scene *s, const uint64_t counts[RANGE_COUNT], range ranges[RANGE_COUNT]);

// Takes ranges, fills them and describes them. On failure it holds none.
culet_result geometry_store(scene *s, const culet_mesh_desc *desc, geometry *stored);

// Level 0 is the full mesh. Its indices may be NULL.
culet_level_desc geometry_level(const culet_mesh_desc *desc, uint32_t level);

static inline uint32_t corners_of(culet_topology topology)
{
    return 3 - topology;
}

void geometry_release(scene *s, range ranges[RANGE_COUNT]);

#endif
