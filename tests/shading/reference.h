// What the specifications say that a colour is, in doubles and with no code of the renderer's.
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include "vector.h"

#include <culet/culet.h>

#define PI (TURN / 2)

static inline vector grey(double value)
{
    return (vector){value, value, value};
}

static inline vector tinted(vector a, vector b)
{
    return (vector){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline vector mixed(vector from, vector to, double share)
{
    return plus(times(from, 1 - share), times(to, share));
}

double linear_of_byte(double srgb);
double byte_of_linear(double linear); // clamped, and not rounded

// The light that reaches a point: a unit direction towards its source, and its illuminance.
typedef struct beam {
    vector to_light, illuminance;
} beam;

// KHR_lights_punctual. The desc's direction and a spot's outer angle must be given.
beam beam_at(const culet_light_desc *light, vector point);

// Appendix B of glTF 2.0, from the material's factors alone.
vector reflected(const culet_material_desc *material, vector normal, vector to_eye, beam light);

// Khronos PBR Neutral.
vector tone_mapped(vector color);

#endif
