// A mesh's clusters: those that its desc gives, or else full ones if it is large.
#ifndef CULET_SCENE_CLUSTERS_H
#define CULET_SCENE_CLUSTERS_H

#include "scene/scene.h"

// Checks those that are given, and gives how many records the mesh needs. Its levels must be sound.
culet_result clusters_count(context *ctx, const culet_mesh_desc *desc, bool is_posed,
                            uint64_t *count);

// Gives a record that has its count of triangles a box and a cone.
void clusters_fit(cluster_record *cluster, const uint32_t *indices, const float *positions);

// Fills the records from `first` on, for levels that have been stored.
void clusters_store(scene *s, const culet_mesh_desc *desc, bool is_posed, level_record *levels,
                    uint32_t first);

#endif
