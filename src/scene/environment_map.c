#include "scene/environment_map.h"

#include "scene/sphere_grid.h"

#include "shared/environment.h"

enum { MOST_MANTISSA = (1 << MANTISSA_BITS) - 1, MOST_EXPONENT = 31 };

uint32_t environment_map_texels(uint32_t width, uint32_t height)
{
    environment_picture kept = environment_picture_size(width, height);
    return level_start(0) + kept.width * kept.height;
}

// Takes what rounds up to a power of 2, as a mantissa, to that power.
static const double ROUNDING = (MOST_MANTISSA + 1) / (MOST_MANTISSA + 0.5);

// A power of 2, by which the brightest pixel fits a texel with a bit to spare.
static float choose_unit(const environment_picture *picture)
{
    float brightest = 1e-12F;
    for (size_t i = 0; i < (size_t)3 * picture->width * picture->height; i++)
        brightest = MAX(brightest, picture->pixels[i]);
    return ldexpf(1, ilogbf((float)(brightest * ROUNDING)) + 2 - MANTISSA_BITS - MOST_EXPONENT);
}

static uint32_t pack_texel(vec3 radiance, float unit)
{
    const double channels[3] = {radiance.x / unit, radiance.y / unit, radiance.z / unit};
    double largest = MAX(MAX(channels[0], channels[1]), channels[2]);
    float rounded = (float)(MAX(largest, 1 << (MANTISSA_BITS - 1)) * ROUNDING);
    uint32_t exponent = (asuint(rounded) >> 23) - (127 + MANTISSA_BITS - 1);
    double step = asfloat((127 - exponent) << 23);
    uint32_t texel = exponent << 3 * MANTISSA_BITS;
    for (int i = 0; i < 3; i++)
        texel |= (uint32_t)(MAX(channels[i], 0) * step + 0.5) << i * MANTISSA_BITS;
    return texel;
}

void environment_map_read(const environment_map *map, const uint32_t *texels, float *pixels)
{
    texels += level_start(0);
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        float step = asfloat((127 + (texels[i] >> 3 * MANTISSA_BITS)) << 23) * map->unit;
        for (int k = 0; k < 3; k++)
            *pixels++ = (float)(texels[i] >> k * MANTISSA_BITS & MOST_MANTISSA) * step;
    }
}

// A pixel that is larger than a cell is added in parts.
static void spread_picture(const environment_picture *picture, sphere_grid grid)
{
    uint32_t across = divide_up(grid.width, picture->width);
    uint32_t down = divide_up(grid.width / 2, picture->height);
    uint32_t width = picture->width * across, height = picture->height * down;
    for (uint32_t y = 0; y < height; y++) {
        double v = (y + 0.5) / height, area = sin(PI * v);
        const float *row = picture->pixels + (size_t)3 * (y / down) * picture->width;
        for (uint32_t x = 0; x < width; x++) {
            const float *pixel = row + (size_t)3 * (x / across);
            sphere_grid_add(grid, (x + 0.5) / width, v,
                            (flux){pixel[0] * area, pixel[1] * area, pixel[2] * area, area});
        }
    }
}

// `cells` is zeroed, with room for three of the widest level.
static void blur_levels(const environment_picture *picture, float unit, flux *cells,
                        uint32_t *texels)
{
    sphere_grid grid = {0}, next = {WIDEST_LEVEL, cells};
    flux *spare = cells + level_texels(1), *blurred = spare + level_texels(1);
    spread_picture(picture, next);
    for (uint32_t level = 1; level <= ROUGHEST_LEVEL; level++) {
        if (grid.width != level_width(level)) {
            grid = next;
            next = (sphere_grid){grid.width / 2, spare};
            spare = grid.cells;
            sphere_grid_halve(grid, next);
            sphere_grid_transform(grid);
        }
        double roughness = (double)level / ROUGHEST_LEVEL;
        sphere_grid_blur(grid, roughness * roughness, blurred);
        uint32_t *own = texels + level_start(level);
        for (uint32_t i = 0; i < level_texels(level); i++)
            own[i] = pack_texel(flux_radiance(blurred[i]), unit);
    }
}

culet_result environment_map_make(context *ctx, const culet_environment_image *image,
                                  uint32_t *texels, environment_map *map)
{
    environment_picture picture;
    TRY(environment_picture_copy(ctx, image, &picture));
    flux *cells = memory_zeroed(ctx, (size_t)3 * level_texels(1), sizeof *cells);
    if (cells) {
        map->width = picture.width;
        map->height = picture.height;
        map->sun = image->no_sun ? NO_SUN : environment_picture_take_sun(&picture);
        map->unit = choose_unit(&picture);
        for (size_t i = 0; i < (size_t)picture.width * picture.height; i++)
            texels[level_start(0) + i] = pack_texel(vec3_widen(picture.pixels + 3 * i), map->unit);
        environment_map_read(map, texels, picture.pixels); // so that level 0 decides all
        blur_levels(&picture, map->unit, cells, texels);
    }
    culet_result result = cells ? CULET_OK : CULET_ERROR_MEMORY;
    memory_free(ctx, cells);
    memory_free(ctx, picture.pixels);
    return result;
}
