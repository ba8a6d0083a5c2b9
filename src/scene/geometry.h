// Checks a mesh's desc and packs its vertices and indices into the scene's tables.
#ifndef CULET_SCENE_GEOMETRY_H
#define CULET_SCENE_GEOMETRY_H

#include "scene/scene.h"

// Takes `ranges`, fills them and describes them in `record`. On failure it holds none.
culet_result geometry_store(scene *s, const culet_mesh_desc *desc, range ranges[RANGE_COUNT],
                            mesh_record *record);

void geometry_release(scene *s, range ranges[RANGE_COUNT]);

#endif
