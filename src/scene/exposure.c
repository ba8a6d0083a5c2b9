#include "scene/exposure.h"

#include "base/maths.h"

// Stronger lamps hang further off: 3 m for 28 candela, and 5.6 m for 54,000.
static double typical_distance(double intensity)
{
    return 3 * pow(fmax(intensity / 28, 1), 1.0 / 12);
}

float typical_illuminance(const culet_light_desc *light)
{
    float intensity = MAX(MAX(light->color[0], light->color[1]), light->color[2]);
    if (light->kind == CULET_LIGHT_DIRECTIONAL)
        return intensity;
    double distance = typical_distance(intensity);
    if (light->range > 0)
        distance = fmin(distance, fmax(light->range / 2, 1));
    return (float)(intensity / (distance * distance));
}
