// From specular-glossiness to metallic-roughness, for factors and for texels.
#ifndef CULET_IMPORT_MODEL_GLOSSY_H
#define CULET_IMPORT_MODEL_GLOSSY_H

#include "model/model.h"

// Linear, and from 0 to 1.
typedef struct model_glossy {
    float diffuse[3], specular[3], glossiness;
} model_glossy;

// What a surface that is not metal reflects head-on.
#define MODEL_DIELECTRIC 0.04F

bool model_same_glossy(const model_glossy *a, const model_glossy *b);

// Returns the metalness.
float model_convert_glossy(const model_glossy *glossy, float base_color[3]);

// How an image is made from the maps of a specular-glossiness material.
typedef struct model_conversion {
    culet_map_kind kind;           // base colour, or metallic-roughness
    const model_image *sources[2]; // diffuse and specular-glossiness; either may be NULL
    culet_sampler samplers[2];
    bool averaged[2]; // it lies otherwise on the surface than the result, so its mean stands for it
    model_glossy factors;
} model_conversion;

// Fills the pixels of an image that has a conversion.
void model_convert_image(const model_image *image);

#endif
