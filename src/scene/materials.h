// The lives of materials.
#ifndef CULET_SCENE_MATERIALS_H
#define CULET_SCENE_MATERIALS_H

#include "base/slots.h"

typedef struct scene scene;

typedef struct material_state {
    culet_material_desc desc;
    uint32_t pipeline; // with traits: see opacity_kind()
    uint32_t users;
} material_state;

typedef struct material_set {
    slot_pool slots;
    ARRAY(material_state) states;
    slot_pool lobes; // see lobes.h
} material_set;

enum { DEFAULT_MATERIAL = 0 }; // a slot

culet_result materials_create_default(scene *s);

culet_result materials_create(scene *s, const culet_material_desc *descs, size_t count,
                              culet_material *materials);
culet_result materials_update(scene *s, culet_material material, const culet_material_desc *desc);
culet_result materials_destroy(scene *s, const culet_material *materials, size_t count);

// A material lives while its handle or any instance holds it.
void materials_hold(scene *s, uint32_t slot);
void materials_release(scene *s, uint32_t slot);

void materials_free(scene *s);

#endif
