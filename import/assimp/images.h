// The images that materials name, and the textures that are made of them.
#ifndef CULET_IMPORT_ASSIMP_IMAGES_H
#define CULET_IMPORT_ASSIMP_IMAGES_H

#include "assimp/reader.h"

typedef struct assimp_image {
    const char *name;
    model_effect effect; // the most that its loss would change
    bool is_needed;
    assimp_bytes bytes;
    uint32_t width, height;
    uint8_t *pixels;                    // NULL unless it was needed, and has been decoded
    bool has_alpha;                     // other than 255
    bool is_normal_map, is_translucent; // as opposed to heights, and to a cut-out
    culet_error error;
} assimp_image;

// For at most `count` names.
bool assimp_prepare_images(assimp_reader *reader, size_t count);

// NULL on failure.
assimp_image *assimp_name_image(assimp_reader *reader, const char *name);

// Finds all that were named, and decodes those that are needed. What it cannot is an omission.
bool assimp_decode_images(assimp_reader *reader);

// Each may be NULL, which gives 255.
typedef struct assimp_recipe {
    const assimp_image *color;        // all four channels
    const assimp_image *green, *blue; // greys, in place of those channels
    const assimp_image *opacity;      // its alpha if it has any, else its grey
} assimp_recipe;

// A place in the model's textures; MODEL_NONE if the recipe is empty, and on failure.
uint32_t assimp_make_texture(assimp_reader *reader, assimp_recipe recipe, bool linear);

#endif
