// The reader of glTF 2.0, as .gltf or .glb. docs/gltf.md says what it reads, forgives and refuses.
#ifndef CULET_IMPORT_GLTF_GLTF_H
#define CULET_IMPORT_GLTF_GLTF_H

#include "model/model.h"

// Fills an empty model from the file at `desc->path`. The arrays of its geometries are in
// `scratch`. On failure the model is fit only to be destroyed.
culet_result gltf_read(culet_model *model, const culet_model_desc *desc, import_arena *scratch);

// Likewise, but a geometry that cannot deform gets only its label, its topology and about its count
// of indices, and the scene may have any number of vertices. End `*reader`, even after a failure.
typedef struct gltf_reader gltf_reader;
culet_result gltf_read_deferring(culet_model *model, const culet_model_desc *desc,
                                 import_arena *scratch, gltf_reader **reader);

// Completes those among the next geometries, up to `end`, with arrays in `memory`. It reads only
// the parts of files that they need, and uses neither `scratch` nor the model's memory. Up to
// `horizon`, which stays the same until it is reached, Draco is decoded ahead and those parts are
// kept.
culet_result gltf_read_deferred(gltf_reader *reader, uint32_t end, uint32_t horizon,
                                import_arena *memory, culet_error *error);

// NULL is allowed.
void gltf_end_reading(gltf_reader *reader);

#endif
