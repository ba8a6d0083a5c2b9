// What the KHR_materials extensions say that a surface reflects, in doubles and with no code of the
// renderer's. It follows their pseudocode step by step, however slow that is.
#ifndef TESTS_MATERIALS_MODEL_H
#define TESTS_MATERIALS_MODEL_H

#include "reference.h"

typedef struct surface_frame {
    vector tangent, bitangent, normal;
} surface_frame;

// Of an illuminance of 1, from the material's factors alone and without what it transmits.
vector model_reflected(const culet_material_desc *m, surface_frame frame, vector coat_normal,
                       vector to_eye, vector to_light);

// The share of its emission that a clearcoat lets out.
double model_uncoated(const culet_material_desc *m, double facing);

// What each reflects of even light, by brute force: white sheen, and GGX with Schlick's Fresnel.
double model_sheen_albedo(double roughness, double facing);
double model_ggx_albedo(double roughness, double f0, double facing);

#endif
