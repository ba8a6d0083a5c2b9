#include "model/glossy.h"

#include <math.h>
#include <string.h>

static float largest(const float color[3])
{
    float most = color[0] > color[1] ? color[0] : color[1];
    return most > color[2] ? most : color[2];
}

static float saturate(float value)
{
    return value > 1 ? 1 : value > 0 ? value : 0;
}

bool model_same_glossy(const model_glossy *a, const model_glossy *b)
{
    for (int i = 0; i < 3; i++)
        if (a->diffuse[i] != b->diffuse[i] || a->specular[i] != b->specular[i])
            return false;
    return a->glossiness == b->glossiness;
}

// The two models agree if, for the dielectric's F, a base colour B and a metalness M,
//     (1 - F) (1 - M) B = diffuse (1 - largest specular)   and   F (1 - M) + M B = specular.
// Eliminating B in the brightest channel leaves a quadratic in M, and their sum then gives B.
float model_convert_glossy(const model_glossy *glossy, float base_color[3])
{
    const float f = MODEL_DIELECTRIC;
    float specular = largest(glossy->specular), share = (1 - specular) / (1 - f), metallic = 0;
    if (specular > f) {
        float b = largest(glossy->diffuse) * share + specular - 2 * f, c = specular - f;
        metallic = saturate(2 * c / (b + sqrtf(b * b + 4 * f * c)));
    }
    for (int i = 0; i < 3; i++)
        base_color[i] = saturate(glossy->diffuse[i] * share +
                                 saturate(glossy->specular[i] - f * (1 - metallic)));
    return metallic;
}

// ---- Images -------------------------------------------------------------------------------------

enum { LINEAR_STEPS = 1 << 13 }; // fine enough for every byte of sRGB to come back

typedef struct srgb_tables {
    float to_linear[256];
    uint8_t to_byte[LINEAR_STEPS + 1];
} srgb_tables;

static float decode_srgb(float value)
{
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static void fill_tables(srgb_tables *tables)
{
    int step = 0;
    for (int byte = 0; byte < 256; byte++) {
        tables->to_linear[byte] = decode_srgb((float)byte / 255);
        float end = decode_srgb(((float)byte + 0.5F) / 255) * LINEAR_STEPS;
        for (; step <= LINEAR_STEPS && (float)step < end; step++)
            tables->to_byte[step] = (uint8_t)byte;
    }
}

// The two texels of a source between which a texel of the result lies, along one axis.
typedef struct span {
    uint32_t texels[2];
    float share; // of the second
} span;

static span find_span(uint32_t texel, uint32_t size, uint32_t source_size, culet_wrap wrap,
                      bool nearest)
{
    if (size == source_size)
        return (span){{texel, texel}, 0};
    double at = (texel + 0.5) * source_size / size;
    if (nearest)
        return (span){{(uint32_t)at, (uint32_t)at}, 0};
    uint32_t second = (uint32_t)(at + 0.5), last = source_size - 1;
    bool repeats = wrap == CULET_REPEAT;
    return (span){
        {second > 0 ? second - 1 : repeats * last, second <= last ? second : !repeats * last},
        (float)(at + 0.5 - second)};
}

static void add_texel(const srgb_tables *tables, const model_image *image, uint32_t x, uint32_t y,
                      float weight, float sum[4])
{
    const uint8_t *texel = image->pixels + 4 * ((size_t)y * image->width + x);
    for (int i = 0; i < 3; i++)
        sum[i] += weight * tables->to_linear[texel[i]];
    sum[3] += weight * (float)texel[3] * (1.0F / 255);
}

static void sample(const srgb_tables *tables, const model_image *image, span u, span v,
                   float sum[4])
{
    memset(sum, 0, 4 * sizeof *sum);
    for (int j = 0; j <= (v.share > 0); j++)
        for (int i = 0; i <= (u.share > 0); i++)
            add_texel(tables, image, u.texels[i], v.texels[j],
                      (i ? u.share : 1 - u.share) * (j ? v.share : 1 - v.share), sum);
}

static void average(const srgb_tables *tables, const model_image *image, float mean[4])
{
    memset(mean, 0, 4 * sizeof *mean);
    for (uint32_t y = 0; y < image->height; y++) {
        float row[4] = {0};
        for (uint32_t x = 0; x < image->width; x++)
            add_texel(tables, image, x, y, 1 / (float)image->width, row);
        for (int i = 0; i < 4; i++)
            mean[i] += row[i] / (float)image->height;
    }
}

static uint8_t to_byte(float value)
{
    return (uint8_t)lrintf(saturate(value) * 255);
}

static void convert_texel(const srgb_tables *tables, const model_conversion *conversion,
                          const float diffuse[4], const float specular[4], uint8_t texel[4])
{
    model_glossy glossy = conversion->factors;
    for (int i = 0; i < 3; i++) {
        glossy.diffuse[i] *= diffuse[i];
        glossy.specular[i] *= specular[i];
    }
    float color[3], metallic = model_convert_glossy(&glossy, color);
    if (conversion->kind == CULET_MAP_BASE_COLOR) {
        for (int i = 0; i < 3; i++)
            texel[i] = tables->to_byte[lrintf(color[i] * LINEAR_STEPS)];
        texel[3] = to_byte(diffuse[3]);
    } else {
        texel[0] = texel[3] = 255;
        texel[1] = to_byte(1 - glossy.glossiness * specular[3]);
        texel[2] = to_byte(metallic);
    }
}

void model_convert_image(const model_image *image)
{
    const model_conversion *conversion = image->conversion;
    srgb_tables tables;
    fill_tables(&tables);
    float values[2][4] = {{1, 1, 1, 1}, {1, 1, 1, 1}};
    for (int i = 0; i < 2; i++)
        if (conversion->averaged[i])
            average(&tables, conversion->sources[i], values[i]);

    uint8_t *texel = image->pixels;
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++, texel += 4) {
            for (int i = 0; i < 2; i++) {
                const model_image *source = conversion->sources[i];
                const culet_sampler *sampler = &conversion->samplers[i];
                bool nearest = sampler->nearest_when_magnified;
                if (source && !conversion->averaged[i])
                    sample(&tables, source,
                           find_span(x, image->width, source->width, sampler->wrap_u, nearest),
                           find_span(y, image->height, source->height, sampler->wrap_v, nearest),
                           values[i]);
            }
            convert_texel(&tables, conversion, values[0], values[1], texel);
        }
}
