// Transforms, in doubles.
#ifndef CULET_IMPORT_MODEL_AFFINE_H
#define CULET_IMPORT_MODEL_AFFINE_H

#include <culet/culet_import.h>

typedef struct model_affine {
    double axes[3][3];
    double origin[3];
} model_affine;

typedef enum model_property {
    MODEL_TRANSLATION,
    MODEL_ROTATION, // a quaternion, XYZW, of any length; a zero one turns nothing
    MODEL_SCALE,
    MODEL_PROPERTY_COUNT,
} model_property;

typedef struct model_trs {
    double values[MODEL_PROPERTY_COUNT][4];
} model_trs;

#define MODEL_TRS_IDENTITY ((model_trs){{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}})

static inline int model_property_width(model_property property)
{
    return property == MODEL_ROTATION ? 4 : 3;
}

double model_quaternion_dot(const double a[4], const double b[4]);

// A zero one stays as it is.
void model_quaternion_normalize(double quaternion[4]);

model_affine model_affine_from_trs(const model_trs *trs);

// Loses any shear.
model_trs model_affine_to_trs(const model_affine *affine);

bool model_affine_has_axes(const model_affine *affine);

// A basis of zeros gives the identity's.
model_affine model_affine_from_transform(const culet_model_transform *transform);
culet_model_transform model_affine_to_transform(const model_affine *affine);

// First `inner`, then `outer`.
model_affine model_affine_multiply(const model_affine *outer, const model_affine *inner);

// Whether all of it is within the range of floats, which a renderer needs to draw with it.
bool model_affine_fits_floats(const model_affine *affine);

#endif
