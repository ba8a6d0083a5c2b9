// What a material has beyond the metallic-roughness model. It takes a record of its own, which
// plain materials do without.
#ifndef CULET_SCENE_LOBES_H
#define CULET_SCENE_LOBES_H

#include "base/slots.h"

#include "shared/material.h"

typedef struct scene scene;

culet_result lobes_check(scene *s, const culet_material_desc *desc);

// As LOBE_ flags; 0 for a plain material.
uint32_t lobes_of(const culet_material_desc *desc);

// Makes room for `count` more records.
culet_result lobes_reserve(scene *s, size_t count);

// A `row` is a record's index plus 1, or 0 for none. This returns that of the new record.
uint32_t lobes_store(scene *s, const culet_material_desc *desc, const map_record maps[]);
void lobes_release(scene *s, uint32_t row);

#endif
