// The lives of meshes.
#ifndef CULET_SCENE_MESHES_H
#define CULET_SCENE_MESHES_H

#include "base/label.h"
#include "base/slots.h"
#include "scene/bins.h"
#include "scene/hierarchy.h"
#include "scene/opacity.h"

typedef struct scene scene;

typedef struct mesh_state {
    char label[LABEL_BYTES];
    uint64_t created; // the frame
    range ranges[RANGE_COUNT];
    deformation_layout deformation;
    hierarchy *hierarchy; // or NULL
    bin_state bins[BIN_PIPELINES];
    opacity opacity; // of its vertices
    bool has_given_clusters;
    uint32_t users;
    uint32_t first_instance; // a slot plus 1, or 0
    bool is_stale;           // listed in bin_set::stale_meshes
    bool is_posed;           // listed in mesh_set::posed
} mesh_state;

// The most that one job could have of each, in the instances of hierarchies.
typedef struct paged_totals {
    uint64_t instances, walks, pages;
} paged_totals;

typedef struct mesh_set {
    slot_pool slots;
    ARRAY(mesh_state) states;
    range_pool ranges[RANGE_COUNT];
    index_array posed;        // those that the next frame deforms
    uint32_t most_primitives; // of any level that there has been
    uint32_t longest_level;   // the same, of those that are not paged
    paged_totals paged;
    uint32_t first_deforming, deforming_end; // no vertex outside of these has ever deformed
} mesh_set;

culet_result meshes_create(scene *s, const culet_mesh_desc *descs, size_t count,
                           culet_mesh *meshes);
// For a capture. See hierarchy_store().
culet_result meshes_create_in_part(scene *s, const culet_mesh_desc *desc, const uint8_t *present,
                                   culet_mesh *mesh);

culet_result meshes_update(scene *s, culet_mesh mesh, const culet_mesh_desc *desc);
culet_result meshes_pose(scene *s, culet_mesh mesh, const float *joints, const float *weights);
culet_result meshes_destroy(scene *s, const culet_mesh *meshes, size_t count);

// A mesh lives while its handle or any instance holds it.
void meshes_hold(scene *s, uint32_t slot);
void meshes_release(scene *s, uint32_t slot);

void meshes_commit(scene *s);

#endif
