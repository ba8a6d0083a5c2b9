#include "model/affine.h"

#include "common/vec3.h"

#include <float.h>
#include <math.h>
#include <string.h>

double model_quaternion_dot(const double a[4], const double b[4])
{
    return vec3_dot(vec3_from(a), vec3_from(b)) + a[3] * b[3];
}

void model_quaternion_normalize(double quaternion[4])
{
    double length = sqrt(model_quaternion_dot(quaternion, quaternion));
    for (int i = 0; i < 4 && length > 0; i++)
        quaternion[i] /= length;
}

model_affine model_affine_from_trs(const model_trs *trs)
{
    const double *t = trs->values[MODEL_TRANSLATION], *s = trs->values[MODEL_SCALE];
    const double *q = trs->values[MODEL_ROTATION];
    double x = q[0], y = q[1], z = q[2], w = q[3];
    double square = x * x + y * y + z * z + w * w, k = square > 0 ? 2 / square : 0;
    return (model_affine){
        .axes = {{(1 - k * (y * y + z * z)) * s[0], k * (x * y + z * w) * s[0],
                  k * (x * z - y * w) * s[0]},
                 {k * (x * y - z * w) * s[1], (1 - k * (x * x + z * z)) * s[1],
                  k * (y * z + x * w) * s[1]},
                 {k * (x * z + y * w) * s[2], k * (y * z - x * w) * s[2],
                  (1 - k * (x * x + y * y)) * s[2]}},
        .origin = {t[0], t[1], t[2]},
    };
}

// Each row is the quaternion times four of one of its components. The row of the largest component
// is the one that rounding harms least.
static void rotation_of(double m[3][3], double rotation[4])
{
    double xy = m[0][1] + m[1][0], xz = m[2][0] + m[0][2], yz = m[1][2] + m[2][1];
    double xw = m[1][2] - m[2][1], yw = m[2][0] - m[0][2], zw = m[0][1] - m[1][0];
    const double rows[4][4] = {{1 + m[0][0] - m[1][1] - m[2][2], xy, xz, xw},
                               {xy, 1 - m[0][0] + m[1][1] - m[2][2], yz, yw},
                               {xz, yz, 1 - m[0][0] - m[1][1] + m[2][2], zw},
                               {xw, yw, zw, 1 + m[0][0] + m[1][1] + m[2][2]}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (rows[i][i] > rows[best][best])
            best = i;
    for (int i = 0; i < 4; i++)
        rotation[i] = rows[best][i];
    model_quaternion_normalize(rotation);
}

model_trs model_affine_to_trs(const model_affine *affine)
{
    model_trs trs = {0};
    model_affine unit = *affine;
    for (int i = 0; i < 3; i++) {
        trs.values[MODEL_TRANSLATION][i] = affine->origin[i];
        vec3 axis = vec3_from(affine->axes[i]);
        trs.values[MODEL_SCALE][i] = vec3_fast_length(axis);
        vec3_store(vec3_fast_normalize(axis), unit.axes[i]);
    }
    vec3 right_handed_x = vec3_cross(vec3_from(unit.axes[1]), vec3_from(unit.axes[2]));
    if (vec3_dot(right_handed_x, vec3_from(unit.axes[0])) < 0) {
        trs.values[MODEL_SCALE][0] *= -1;
        for (int i = 0; i < 3; i++)
            unit.axes[0][i] *= -1;
    }
    rotation_of(unit.axes, trs.values[MODEL_ROTATION]);
    return trs;
}

bool model_affine_has_axes(const model_affine *affine)
{
    for (int i = 0; i < 9; i++)
        if (affine->axes[i / 3][i % 3] != 0)
            return true;
    return false;
}

model_affine model_affine_from_transform(const culet_model_transform *transform)
{
    model_affine affine;
    memcpy(affine.axes, transform->basis, sizeof affine.axes);
    memcpy(affine.origin, transform->position, sizeof affine.origin);
    if (!model_affine_has_axes(&affine))
        affine.axes[0][0] = affine.axes[1][1] = affine.axes[2][2] = 1;
    return affine;
}

culet_model_transform model_affine_to_transform(const model_affine *affine)
{
    culet_model_transform transform;
    memcpy(transform.basis, affine->axes, sizeof transform.basis);
    memcpy(transform.position, affine->origin, sizeof transform.position);
    return transform;
}

static double along(const model_affine *affine, const double vector[3], int i)
{
    return affine->axes[0][i] * vector[0] + affine->axes[1][i] * vector[1] +
           affine->axes[2][i] * vector[2];
}

model_affine model_affine_multiply(const model_affine *outer, const model_affine *inner)
{
    // Written out, since it runs for every instance.
    const double *x = inner->axes[0], *y = inner->axes[1], *z = inner->axes[2], *o = inner->origin;
    return (model_affine){
        .axes = {{along(outer, x, 0), along(outer, x, 1), along(outer, x, 2)},
                 {along(outer, y, 0), along(outer, y, 1), along(outer, y, 2)},
                 {along(outer, z, 0), along(outer, z, 1), along(outer, z, 2)}},
        .origin = {along(outer, o, 0) + outer->origin[0], along(outer, o, 1) + outer->origin[1],
                   along(outer, o, 2) + outer->origin[2]},
    };
}

bool model_affine_fits_floats(const model_affine *affine)
{
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += fabs(affine->axes[0][i]) + fabs(affine->axes[1][i]) + fabs(affine->axes[2][i]) +
               fabs(affine->origin[i]);
    return sum <= FLT_MAX;
}
