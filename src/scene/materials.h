// The lives of materials.
#ifndef CULET_SCENE_MATERIALS_H
#define CULET_SCENE_MATERIALS_H

#include "scene/scene.h"

enum { DEFAULT_MATERIAL = 0 }; // a slot

culet_result materials_create_default(scene *s);

culet_result materials_create(scene *s, const culet_material_desc *descs, size_t count,
                              culet_material *materials);
culet_result materials_update(scene *s, culet_material material, const culet_material_desc *desc);
culet_result materials_destroy(scene *s, const culet_material *materials, size_t count);

// A material lives while its handle or any instance holds it.
static inline void materials_hold(scene *s, uint32_t slot)
{
    s->material_states.items[slot].users++;
}

void materials_release(scene *s, uint32_t slot);

#endif
