#include "reference.h"

static double saturated(double value)
{
    return fmin(fmax(value, 0), 1);
}

double linear_of_byte(double srgb)
{
    double value = srgb / 255;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

double byte_of_linear(double linear)
{
    double value = saturated(linear);
    return 255 * (value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055);
}

beam beam_at(const culet_light_desc *light, vector point)
{
    vector against = unit(times(VECTOR_OF(light->direction), -1));
    if (light->kind == CULET_LIGHT_DIRECTIONAL)
        return (beam){against, VECTOR_OF(light->color)};
    vector offset = minus(VECTOR_OF(light->position), point);
    double share = 1 / dot(offset, offset);
    if (light->range > 0)
        share *= saturated(1 - pow(length(offset) / light->range, 4));
    if (light->kind == CULET_LIGHT_SPOT) {
        double inner = cosf(light->inner_angle);
        double outer = cosf(light->outer_angle);
        share *= pow(saturated((dot(against, unit(offset)) - outer) / (inner - outer)), 2);
    }
    return (beam){unit(offset), times(VECTOR_OF(light->color), share)};
}

static double masking(double cosine, double alpha_squared)
{
    return 1 / (cosine + sqrt(alpha_squared + (1 - alpha_squared) * cosine * cosine));
}

vector reflected(const culet_material_desc *material, vector normal, vector to_eye, beam light)
{
    double facing = dot(normal, light.to_light);
    if (facing <= 0)
        return grey(0);
    vector half = unit(plus(to_eye, light.to_light));
    double alpha_squared = pow(material->roughness, 4);
    double spread = pow(dot(normal, half), 2) * (alpha_squared - 1) + 1;
    double specular = alpha_squared / (PI * spread * spread) * masking(facing, alpha_squared) *
                      masking(fabs(dot(normal, to_eye)), alpha_squared);
    double grazing = pow(1 - dot(to_eye, half), 5);

    vector base = VECTOR_OF(material->base_color);
    vector metal = times(mixed(base, grey(1), grazing), specular);
    vector dielectric = mixed(times(base, 1 / PI), grey(specular), 0.04 + 0.96 * grazing);
    return tinted(mixed(dielectric, metal, material->metallic), times(light.illuminance, facing));
}

vector tone_mapped(vector color)
{
    const double fresnel = 0.04;
    const double knee = 0.8 - fresnel;
    const double desaturation = 0.15;
    double least = fmin(color.x, fmin(color.y, color.z));
    double toe = least <= 2 * fresnel ? least - least * least / (4 * fresnel) : fresnel;
    vector lowered = minus(color, grey(toe));
    double peak = fmax(lowered.x, fmax(lowered.y, lowered.z));
    if (peak <= knee)
        return lowered;
    double new_peak = 1 - pow(1 - knee, 2) / (peak + 1 - 2 * knee);
    return mixed(grey(new_peak), times(lowered, new_peak / peak),
                 1 / (desaturation * (peak - new_peak) + 1));
}
