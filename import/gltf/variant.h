// KHR_materials_variants.
#ifndef CULET_IMPORT_GLTF_VARIANT_H
#define CULET_IMPORT_GLTF_VARIANT_H

#include "gltf/reader.h"

// Lists the file's variants, and finds `wanted`, which may be NULL.
bool gltf_choose_variant(gltf_reader *reader, const char *wanted);

// The file's index of a primitive's material in the chosen variant, or GLTF_NONE.
uint32_t gltf_material_in_variant(gltf_reader *reader, json_t *primitive);

#endif
