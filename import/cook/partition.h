// Divides triangles into clusters, and clusters into groups.
#ifndef CULET_IMPORT_COOK_PARTITION_H
#define CULET_IMPORT_COOK_PARTITION_H

#include "cook/group.h"
#include "cook/sort.h"

static inline uint32_t cook_clusters_for(uint32_t triangles)
{
    return (triangles + CULET_CLUSTER_TRIANGLES - 1) / CULET_CLUSTER_TRIANGLES;
}

// An item for each triangle. Those of a small part get one centre, so that it stays whole. `parts`
// is as cook_find_parts() gives it. NULL for want of memory.
cook_item *cook_list_triangles(const culet_level_desc *level, const cook_point *points,
                               const uint32_t *parts, uint32_t point_count, import_arena *memory);

// Makes the fewest `clusters` of the items' triangles, whose indices it copies to `sorted`.
void cook_make_clusters(cook_item *items, uint32_t count, const uint32_t *indices, uint32_t *sorted,
                        cook_cluster *clusters);

// These two set the surface's owners, and put the groups in `memory`, ordered in space. They fail
// only for want of memory.
bool cook_group_triangles(cook_surface *surface, cook_level *level, import_arena *memory);
bool cook_group_clusters(cook_surface *surface, const cook_cluster *clusters, uint32_t count,
                         cook_level *level, import_arena *scratch, import_arena *memory);

#endif
