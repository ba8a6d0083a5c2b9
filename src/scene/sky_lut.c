#include "scene/sky_lut.h"

#include "base/maths.h"

enum { SAMPLES = 128 };

// Evenly spread over a disc, by the golden angle. x and y are the direction, and z the share of
// the disc's area that lies further in.
static void spread_samples(vec3 disc[SAMPLES])
{
    for (int i = 0; i < SAMPLES; i++) {
        double angle = i * PI * (3 - sqrt(5));
        disc[i] = (vec3){cos(angle), sin(angle), (i + 0.5) / SAMPLES};
    }
}

static vec3 at_cosine(vec3 sample, double cosine_squared)
{
    double sine = sqrt(1 - cosine_squared);
    return (vec3){sample.x * sine, sample.y * sine, sqrt(cosine_squared)};
}

// A facet's normal about +Z, as likely as GGX makes it.
static vec3 facet(vec3 sample, double alpha)
{
    return at_cosine(sample, (1 - sample.z) / (1 + (alpha * alpha - 1) * sample.z));
}

static vec3 mirror(vec3 view, vec3 normal)
{
    return vec3_sub(vec3_scale(normal, 2 * vec3_dot(view, normal)), view);
}

// The sky's shares over directions about +Z, once +Z has been turned to a height.
static float2 average_sky(const vec3 directions[SAMPLES], double height, bool weighs_by_cosine)
{
    double level = sqrt(1 - height * height);
    vec3 sum = {0};
    for (int i = 0; i < SAMPLES; i++) {
        double weight = weighs_by_cosine ? fmax(directions[i].z, 0) : 1;
        float2 shares = sky_shares((float)(directions[i].z * height + directions[i].y * level));
        sum = vec3_add(sum, (vec3){shares.x * weight, shares.y * weight, weight});
    }
    return (float2){(float)(sum.x / sum.z), (float)(sum.y / sum.z)};
}

static void fill_row(float2 *texels, const vec3 disc[SAMPLES], int row)
{
    const double last = LUT_SIDE - 1;
    double alpha = row / last * row / last;
    vec3 mirrored[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        mirrored[i] = mirror((vec3){0, 0, 1}, facet(disc[i], alpha));
    for (int column = 0; column < LUT_SIDE; column++) {
        double signed_root = 2 * column / last - 1;
        texels[LUT_BLURRED_SKY + row * LUT_SIDE + column] =
            average_sky(mirrored, signed_root * fabs(signed_root), true);
    }
}

culet_result sky_lut_init(scene *s)
{
    table *t = &s->tables[TABLE_SKY_LUT];
    TRY(table_extend(s->gpu, t, LUT_TEXELS));
    table_mark_range(t, 0, LUT_TEXELS);
    float2 *texels = t->rows;
    vec3 disc[SAMPLES];
    spread_samples(disc);
    for (int row = 0; row < LUT_SIDE; row++)
        fill_row(texels, disc, row);

    vec3 matt[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        matt[i] = at_cosine(disc[i], 1 - disc[i].z);
    for (int column = 0; column < LUT_SIDE; column++)
        texels[LUT_MATT_SKY + column] = average_sky(matt, 2.0 * column / (LUT_SIDE - 1) - 1, false);
    return CULET_OK;
}
