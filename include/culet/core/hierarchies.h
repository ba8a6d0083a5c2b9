// Meshes whose detail varies across them, and which need not fit in memory. A part of culet.h,
// whose conventions hold here. culet_import.h makes them, and docs/lod.md explains them.
#ifndef CULET_CORE_HIERARCHIES_H
#define CULET_CORE_HIERARCHIES_H

#include <culet/core/base.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    CULET_PAGE_CLUSTERS = 32, // at most, in one page
    CULET_PAGE_TRIANGLES = CULET_PAGE_CLUSTERS * CULET_CLUSTER_TRIANGLES,
    CULET_PAGE_VERTICES = 3 * CULET_PAGE_TRIANGLES,
    CULET_MAX_PAGES = 1 << 19, // of one mesh
};

// A page is a group of clusters that were simplified together, without moving its border with
// other pages. The results are clusters of the next level, in the pages that are its parents.
typedef struct culet_page_info {
    float min[3], max[3]; // a box around its triangles, and those that it was simplified to
    float error;          // how far those stray from the full mesh; unused in the coarsest level
    uint32_t level;       // 0 is the full mesh
    uint32_t vertex_count, cluster_count, parent_count;
} culet_page_info;

// The contents of a page. The arrays are as in culet_mesh_desc, and the renderer provides them.
typedef struct culet_page {
    float *positions, *normals, *colors, *tangents, *uvs[2]; // NULL for those that the mesh lacks
    uint32_t *indices; // of its clusters in turn, with room for all to be full
    uint8_t triangle_counts[CULET_PAGE_CLUSTERS]; // 1 to CULET_CLUSTER_TRIANGLES
    uint32_t sources[CULET_PAGE_CLUSTERS];        // the page that each was made of, above level 0
} culet_page;

typedef struct culet_hierarchy {
    const culet_page_info *pages; // by level, from the coarsest down to 0; each is a whole surface
    uint32_t page_count;
    const uint32_t *parents; // of each page in turn
    bool has_normals, has_colors, has_tangents, has_uvs[2];
    float alpha_range[2]; // the least and the greatest in its colours

    // If set, only the coarsest levels are read when the mesh is created, and other pages when a
    // view needs them. The renderer then calls `read` on threads of its own, several at once.
    bool streams;
    // Fills `contents`, or else `error`. The renderer checks what it gets.
    culet_result (*read)(void *user, uint32_t page, culet_page *contents, culet_error *error);
    // May be NULL. A mesh that streams calls the first when it is created, and the second when it
    // has read for the last time.
    void (*retain)(void *user), (*release)(void *user);
    void *user;
} culet_hierarchy;

#ifdef __cplusplus
}
#endif

#endif
