// Materials and their maps.
#ifndef CULET_IMPORT_GLTF_MATERIAL_H
#define CULET_IMPORT_GLTF_MATERIAL_H

#include "gltf/fields.h"

extern const gltf_field gltf_material_fields[];

// An index into the model's materials.
uint32_t gltf_read_material(gltf_reader *reader, json_t *primitive);

// Of one of the file's materials, for animations to drive; NULL if it is not shown.
model_values *gltf_material_values(gltf_reader *reader, uint32_t index);

#endif
