#include "model.h"

static double mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

static double largest(vector v)
{
    return fmax(v.x, fmax(v.y, v.z));
}

static double schlick(double f0, double cosine)
{
    return f0 + (1 - f0) * pow(1 - fabs(cosine), 5);
}

static double f0_between(double ior, double other)
{
    return pow((ior - other) / (ior + other), 2);
}

// ---- Lobes, with the normal along Z -------------------------------------------------------------

static double smith(vector w, double along, double across)
{
    return (sqrt(1 + (pow(along * w.x, 2) + pow(across * w.y, 2)) / (w.z * w.z)) - 1) / 2;
}

static double specular_brdf(vector v, vector l, double along, double across)
{
    if (l.z <= 0)
        return 0;
    vector h = unit(plus(v, l));
    double d =
        1 / (PI * along * across * pow(pow(h.x / along, 2) + pow(h.y / across, 2) + h.z * h.z, 2));
    return d / (1 + smith(v, along, across) + smith(l, along, across)) / (4 * fabs(v.z) * l.z);
}

static double sheen_exponent(double x, double alpha)
{
    double share = pow(1 - alpha, 2);
    return mix(21.5473, 25.3245, share) /
               (1 + mix(3.82987, 3.32435, share) * pow(x, mix(0.19823, 0.16801, share))) +
           mix(-1.97760, -1.27393, share) * x + mix(-4.32054, -4.85967, share);
}

static double sheen_lambda(double cosine, double alpha)
{
    if (cosine < 0.5)
        return exp(sheen_exponent(cosine, alpha));
    return exp(2 * sheen_exponent(0.5, alpha) - sheen_exponent(fmax(1 - cosine, 0), alpha));
}

static double sheen_brdf(vector v, vector l, double alpha)
{
    double cosine = unit(plus(v, l)).z;
    double d = (2 + 1 / alpha) * pow(fmax(1 - cosine * cosine, 0), 0.5 / alpha) / (2 * PI);
    return d / ((1 + sheen_lambda(v.z, alpha) + sheen_lambda(l.z, alpha)) * 4 * v.z * l.z);
}

static vector direction(double cosine, double around)
{
    double sine = sqrt(fmax(1 - cosine * cosine, 0));
    return (vector){sine * cos(around), sine * sin(around), cosine};
}

// An `f0` below 0 stands for sheen.
static double albedo(double roughness, double f0, double facing, int steps)
{
    double sum = 0, alpha = roughness * roughness;
    vector v = direction(facing, 0);
    for (int i = 0; i < steps; i++)
        for (int k = 0; k < steps; k++) {
            double tilt = (i + 0.5) / steps * PI / 2;
            vector l = direction(cos(tilt), (k + 0.5) / steps * PI);
            double brdf =
                f0 < 0 ? sheen_brdf(v, l, alpha)
                       : specular_brdf(v, l, alpha, alpha) * schlick(f0, dot(v, unit(plus(v, l))));
            sum += brdf * l.z * sin(tilt);
        }
    return sum * PI * PI / (steps * steps);
}

double model_sheen_albedo(double roughness, double facing)
{
    return fmin(albedo(roughness, -1, facing, 40), 1);
}

double model_ggx_albedo(double roughness, double f0, double facing)
{
    return albedo(roughness, f0, facing, 120);
}

// ---- Thin films ---------------------------------------------------------------------------------

static double band(double height, double mean, double variance, double path, double shift)
{
    double phase = TURN * path * 1e-9;
    return height * sqrt(TURN * variance) * cos(mean * phase + shift) *
           exp(-variance * phase * phase) / 1.0685e-7;
}

static void sensitivity(double path, vector shift, double rgb[3])
{
    vector xyz = {band(5.4856e-13, 1.6810e6, 4.3278e9, path, shift.x) +
                      band(9.7470e-14, 2.2399e6, 4.5282e9, path, shift.x),
                  band(4.4201e-13, 1.7953e6, 9.3046e9, path, shift.y),
                  band(5.2481e-13, 2.2084e6, 6.6121e9, path, shift.z)};
    rgb[0] = dot(xyz, (vector){3.2404542, -1.5371385, -0.4985314});
    rgb[1] = dot(xyz, (vector){-0.9692660, 1.8760108, 0.0415560});
    rgb[2] = dot(xyz, (vector){0.0556434, -0.2040259, 1.0572252});
}

static vector iridescent_fresnel(const culet_material_desc *m, vector base_f0, double cosine)
{
    double ior = m->iridescence_ior, f0[3], base_ior[3], shift[3], result[3];
    double refracted = cos(asin(sin(acos(fmin(cosine, 1))) / ior));
    double r12 = schlick(f0_between(ior, 1), cosine), t121 = 1 - r12;
    store_doubles(f0, base_f0);
    for (int i = 0; i < 3; i++) {
        double root = sqrt(fmin(f0[i] + 0.0001, 0.9999));
        base_ior[i] = (1 + root) / (1 - root);
        shift[i] = PI + (base_ior[i] < ior ? PI : 0);
    }
    for (int i = 0; i < 3; i++) {
        double r23 = schlick(f0_between(base_ior[i], ior), refracted);
        double r123 = fmin(fmax(r12 * r23, 1e-5), 0.9999), rs = t121 * t121 * r23 / (1 - r123);
        double sum = r12 + rs;
        for (int order = 1; order <= 2; order++) {
            double rgb[3];
            sensitivity(order * 2 * ior * m->iridescence_thickness[1] * refracted,
                        times(VECTOR_OF(shift), order), rgb);
            sum += (rs - t121) * pow(r123, order / 2.0) * 2 * rgb[i];
        }
        result[i] = fmin(fmax(sum, 0), 1);
    }
    return VECTOR_OF(result);
}

// ---- Layers -------------------------------------------------------------------------------------

static vector rgb_mix(vector base, double layer, vector share)
{
    return plus(times(base, 1 - largest(share)), times(share, layer));
}

static vector base_material(const culet_material_desc *m, vector v, vector l)
{
    double alpha = pow(m->roughness, 2), along = mix(alpha, 1, pow(m->anisotropy, 2));
    double specular = specular_brdf(v, l, along, alpha);
    double grazing = schlick(0, dot(v, unit(plus(v, l))));
    vector color = VECTOR_OF(m->base_color), diffuse = times(color, (1 - m->transmission) / PI);

    vector f0 = times(VECTOR_OF(m->specular_color), f0_between(m->ior, 1));
    f0 = (vector){fmin(f0.x, 1), fmin(f0.y, 1), fmin(f0.z, 1)};
    vector dielectric =
        rgb_mix(diffuse, specular,
                mixed(times(mixed(f0, grey(1), grazing), m->specular),
                      iridescent_fresnel(m, times(f0, m->specular), v.z), m->iridescence));
    vector metal =
        mixed(mixed(color, grey(1), grazing), iridescent_fresnel(m, color, v.z), m->iridescence);
    return mixed(dielectric, times(metal, specular), m->metallic);
}

static vector with_sheen(const culet_material_desc *m, vector base, vector v, vector l)
{
    vector color = VECTOR_OF(m->sheen_color);
    if (largest(color) == 0)
        return base;
    double scaling = fmin(1 - largest(color) * model_sheen_albedo(m->sheen_roughness, v.z),
                          1 - largest(color) * model_sheen_albedo(m->sheen_roughness, l.z));
    return plus(times(color, sheen_brdf(v, l, pow(m->sheen_roughness, 2))), times(base, scaling));
}

static vector within(vector w, vector x, vector normal)
{
    return (vector){dot(w, x), dot(w, cross(normal, x)), dot(w, normal)};
}

double model_uncoated(const culet_material_desc *m, double facing)
{
    return 1 - m->clearcoat * schlick(0.04, facing);
}

vector model_reflected(const culet_material_desc *m, surface_frame frame, vector coat_normal,
                       vector to_eye, vector to_light)
{
    double turn = m->anisotropy_rotation;
    vector x = plus(times(frame.tangent, cos(turn)), times(frame.bitangent, sin(turn)));
    vector v = within(to_eye, x, frame.normal), l = within(to_light, x, frame.normal);
    vector under = l.z > 0 ? times(with_sheen(m, base_material(m, v, l), v, l), l.z) : grey(0);

    x = unit(cross(coat_normal, frame.tangent));
    v = within(to_eye, x, coat_normal);
    l = within(to_light, x, coat_normal);
    double alpha = pow(m->clearcoat_roughness, 2);
    double coat = m->clearcoat > 0 ? specular_brdf(v, l, alpha, alpha) * l.z : 0;
    return mixed(grey(coat), under, model_uncoated(m, v.z));
}
