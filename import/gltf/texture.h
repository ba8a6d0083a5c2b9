// Textures, samplers and images. An image is read when a material first uses it, and all are
// decoded at the end, side by side.
#ifndef CULET_IMPORT_GLTF_TEXTURE_H
#define CULET_IMPORT_GLTF_TEXTURE_H

#include "gltf/reader.h"

// Makes room for all images and textures.
bool gltf_prepare_textures(gltf_reader *reader);

// The file's image behind the texture that `use` refers to; GLTF_NONE if it has none that Culet
// reads. `effect` is what the texture has on the picture.
uint32_t gltf_find_image(gltf_reader *reader, json_t *use, model_effect effect,
                         culet_sampler *sampler);

// Each gives an index into the model's list, or MODEL_NONE on failure. `index` is among the file's
// images, and `place` among the model's.
uint32_t gltf_read_image(gltf_reader *reader, uint32_t index);
uint32_t gltf_make_texture(gltf_reader *reader, uint32_t place, bool linear);

bool gltf_decode_images(gltf_reader *reader);

#endif
