// The bounds and cones of a large mesh's clusters. See shared/clusters.h.
#ifndef CULET_SCENE_CLUSTERS_H
#define CULET_SCENE_CLUSTERS_H

#include "scene/scene.h"

// Whether a mesh that does not deform is cut into clusters, at every level.
bool clusters_suit(const culet_mesh_desc *desc);

// Describes a level's clusters, from its `first_cluster` on.
void clusters_fit(scene *s, const level_record *level, const float *positions);

#endif
