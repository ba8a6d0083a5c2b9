#include "scene/reflectance.h"

#include "base/maths.h"
#include "scene/scene.h"

enum {
    SIDE = REFLECTANCE_SIDE,
    VALUES = SIDE * SIDE * REFLECTANCE_PARTS,
    SAMPLES = 64,
    SHEEN_STEPS = 16, // in height, and around
};

static float *texel_at(scene *s, int row, int column)
{
    return TABLE_ROW(float, &s->tables[TABLE_REFLECTANCE],
                     (size_t)(row * SIDE + column) * REFLECTANCE_PARTS);
}

static float roughness_of(int row)
{
    return (float)row / (SIDE - 1);
}

static float facing_of(int column)
{
    float root = (float)column / (SIDE - 1);
    return MAX(root * root, 1e-4F);
}

// ---- GGX ----------------------------------------------------------------------------------------

// Samples the facets that the eye sees, after Dupuy and Benyoub, "Sampling Visible GGX Normals with
// Spherical Caps". Each then counts by the chance that its light is not shadowed.
static void integrate_ggx(const float2 around[SAMPLES], float alpha, float facing, float *texel)
{
    float a2 = alpha * alpha, aside = sqrtf(1 - facing * facing);
    float stretched = sqrtf(a2 + (1 - a2) * facing * facing);
    float eye_x = alpha * aside / stretched, eye_z = facing / stretched;
    float all = 0, glancing = 0;
    for (int i = 0; i < SAMPLES; i++) {
        float z = ((float)i + 0.5F) / SAMPLES * (1 + eye_z), height = z - eye_z;
        float radius = sqrtf(1 - height * height);
        float x = alpha * (radius * around[i].x + eye_x), y = alpha * radius * around[i].y;
        float inverse = 1 / sqrtf(x * x + y * y + z * z);
        float along = (x * aside + z * facing) * inverse;
        float lit = MAX(2 * along * z * inverse - facing, 0);
        float weight = lit * (facing + stretched) /
                       (lit * stretched + facing * sqrtf(a2 + (1 - a2) * lit * lit) + 1e-20F);
        float rest = 1 - along;
        all += weight;
        glancing += weight * rest * rest * rest * rest * rest;
    }
    texel[REFLECTANCE_SCALE] = (all - glancing) / SAMPLES;
    texel[REFLECTANCE_BIAS] = glancing / SAMPLES;
}

culet_result reflectance_init(scene *s)
{
    TRY(table_extend(s->gpu, &s->tables[TABLE_REFLECTANCE], VALUES));
    table_mark_range(&s->tables[TABLE_REFLECTANCE], 0, VALUES);
    float2 around[SAMPLES]; // by the golden angle
    for (int i = 0; i < SAMPLES; i++) {
        double angle = i * PI * (3 - sqrt(5));
        around[i] = (float2){(float)cos(angle), (float)sin(angle)};
    }
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            integrate_ggx(around, roughness_of(row) * roughness_of(row), facing_of(column),
                          texel_at(s, row, column));
    return CULET_OK;
}

// ---- Sheen --------------------------------------------------------------------------------------

// These two are as in shaders/lib/microfacets.slang.
static float sheen_fit(float x, float alpha)
{
    float t = (1 - alpha) * (1 - alpha);
    return (21.5473F + 3.7772F * t) /
               (1 + (3.82987F - 0.50552F * t) * powf(x, 0.19823F - 0.03022F * t)) +
           (0.70367F * t - 1.9776F) * x - 4.32054F - 0.53913F * t;
}

static float sheen_masking(float cosine, float alpha)
{
    return expf(cosine < 0.5F ? sheen_fit(cosine, alpha)
                              : 2 * sheen_fit(0.5F, alpha) - sheen_fit(1 - cosine, alpha));
}

// Steps in height are finest at the horizon, where fibres reflect most.
static float integrate_sheen(const float around[SHEEN_STEPS], float alpha, float facing)
{
    float sum = 0, masked = 1 + sheen_masking(facing, alpha);
    for (int i = 0; i < SHEEN_STEPS; i++) {
        float root = ((float)i + 0.5F) / SHEEN_STEPS, lit = root * root, ring = 0;
        float sines = sqrtf((1 - facing * facing) * (1 - lit * lit));
        for (int k = 0; k < SHEEN_STEPS; k++) {
            float squared = 2 + 2 * (facing * lit + sines * around[k]);
            ring += powf(MAX(1 - (facing + lit) * (facing + lit) / squared, 0), 0.5F / alpha);
        }
        sum += 2 * root * ring / (masked + sheen_masking(lit, alpha));
    }
    return sum * (2 + 1 / alpha) / (4 * facing * SHEEN_STEPS * SHEEN_STEPS);
}

void reflectance_add_sheen(scene *s)
{
    if (texel_at(s, SIDE - 1, 0)[REFLECTANCE_SHEEN] > 0)
        return;
    float around[SHEEN_STEPS];
    for (int i = 0; i < SHEEN_STEPS; i++)
        around[i] = (float)cos((i + 0.5) * PI / SHEEN_STEPS);
    for (int row = 0; row < SIDE; row++) {
        float roughness = MAX(roughness_of(row), 0.07F);
        for (int column = 0; column < SIDE; column++)
            texel_at(s, row, column)[REFLECTANCE_SHEEN] =
                fminf(integrate_sheen(around, roughness * roughness, facing_of(column)), 1);
    }
    table_mark_range(&s->tables[TABLE_REFLECTANCE], 0, VALUES);
}
