// Bins: one for each mesh and pipeline, with a number for each of its members. Materials are
// applied when pixels are shaded, so they split no bin.
#ifndef CULET_SCENE_BINS_H
#define CULET_SCENE_BINS_H

#include "scene/scene.h"

culet_result bins_init(scene *s);
void bins_free(scene *s);

// Lets `count` instances leave their bins.
culet_result bins_reserve_leaving(scene *s, size_t count);

// Puts an instance in the bin of a mesh and pipeline, or takes it out of its own.
void bins_join(scene *s, uint32_t slot, uint32_t mesh, uint32_t pipeline);
void bins_leave(scene *s, uint32_t slot);

// Has a mesh's bins laid out again at the next seal.
void bins_touch(scene *s, uint32_t mesh);

// Gives each bin that has changed room for all of its members.
culet_result bins_seal(scene *s);

#endif
