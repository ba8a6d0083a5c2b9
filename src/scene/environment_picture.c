#include "scene/environment_picture.h"

#include "scene/sphere_grid.h"

enum { KEPT_WIDTH = 4096, KEPT_HEIGHT = 2048 };

static const double SUN_RADIUS = 4 * PI / 180; // with the glare that a lens adds
static const double LEAST_SUN_SHARE = 0.08;    // of all the picture's light
static const double SUN_REMAINDER = 16;        // times the mean radiance, so that it still shows

environment_picture environment_picture_size(uint32_t width, uint32_t height)
{
    return (environment_picture){MIN(width, KEPT_WIDTH), MIN(height, KEPT_HEIGHT), NULL};
}

// Of the pixels from `left` and `top`, up to `right` and `bottom`.
static float clean_mean(const culet_environment_image *image, int channel, size_t left, size_t top,
                        size_t right, size_t bottom)
{
    float sum = 0;
    for (size_t y = top; y < bottom; y++)
        for (size_t x = left; x < right; x++) {
            float value = image->pixels[3 * (y * image->width + x) + channel];
            sum += value > 0 && isfinite(value) ? MIN(value, BRIGHTEST) : 0;
        }
    return sum / (float)((right - left) * (bottom - top));
}

culet_result environment_picture_copy(context *ctx, const culet_environment_image *image,
                                      environment_picture *copy)
{
    *copy = environment_picture_size(image->width, image->height);
    copy->pixels = memory_resize(ctx, NULL, (size_t)copy->width * copy->height, 3 * sizeof(float));
    if (!copy->pixels)
        return CULET_ERROR_MEMORY;
    float *next = copy->pixels;
    for (uint32_t y = 0; y < copy->height; y++) {
        uint32_t top = y * image->height / copy->height;
        uint32_t bottom = (y + 1) * image->height / copy->height;
        for (uint32_t x = 0, left = 0; x < copy->width; x++) {
            uint32_t right = (x + 1) * image->width / copy->width;
            for (int channel = 0; channel < 3; channel++)
                *next++ = clean_mean(image, channel, left, top, right, bottom);
            left = right;
        }
    }
    return CULET_OK;
}

static double brightness(const float *pixel)
{
    return ((double)pixel[0] + pixel[1] + pixel[2]) / 3;
}

static double pixel_area(const environment_picture *p, uint32_t y)
{
    return 2 * PI / p->width * (cos(PI * y / p->height) - cos(PI * (y + 1) / p->height));
}

// Returns the sum of all light.
static double find_brightest(const environment_picture *p, double *u, double *v)
{
    double total = 0, most = -1;
    const float *pixel = p->pixels;
    for (uint32_t y = 0; y < p->height; y++) {
        double row = 0;
        for (uint32_t x = 0; x < p->width; x++, pixel += 3) {
            double own = brightness(pixel);
            row += own;
            if (own > most) {
                most = own;
                *u = (x + 0.5) / p->width;
                *v = (y + 0.5) / p->height;
            }
        }
        total += row * pixel_area(p, y);
    }
    return total;
}

// The light above `limit` within a radius of a place, which `removes` takes out.
static picture_sun excess_around(environment_picture *p, double u, double v, double radius,
                                 double limit, bool removes)
{
    vec3 centre = sphere_direction(u, v);
    double least_cosine = cos(radius);
    picture_sun sum = {0};
    for (uint32_t y = 0; y < p->height; y++) {
        double row = (y + 0.5) / p->height;
        if (fabs(row - v) * PI > radius)
            continue;
        double area = pixel_area(p, y);
        for (uint32_t x = 0; x < p->width; x++) {
            float *pixel = p->pixels + 3 * ((size_t)y * p->width + x);
            double own = brightness(pixel);
            if (own <= limit)
                continue;
            vec3 direction = sphere_direction((x + 0.5) / p->width, row);
            if (vec3_dot(direction, centre) < least_cosine)
                continue;
            sum.direction = vec3_add(sum.direction, vec3_scale(direction, (own - limit) * area));
            sum.illuminance =
                vec3_add(sum.illuminance, vec3_scale(vec3_widen(pixel), (1 - limit / own) * area));
            for (int i = 0; removes && i < 3; i++)
                pixel[i] = (float)(pixel[i] * limit / own);
        }
    }
    return sum;
}

static double strength(picture_sun sun)
{
    return (sun.illuminance.x + sun.illuminance.y + sun.illuminance.z) / 3;
}

picture_sun environment_picture_take_sun(environment_picture *picture)
{
    double u = 0, v = 0, total = find_brightest(picture, &u, &v);
    double limit = SUN_REMAINDER * total / (4 * PI);
    double near = strength(excess_around(picture, u, v, SUN_RADIUS, limit, false));
    double wide = strength(excess_around(picture, u, v, 2 * SUN_RADIUS, limit, false));
    // A window or a soft box goes on beyond the radius, and casts no sharp shadow.
    if (near <= LEAST_SUN_SHARE * total || near < 0.75 * wide || PI / picture->height > SUN_RADIUS)
        return NO_SUN;
    picture_sun sun = excess_around(picture, u, v, SUN_RADIUS, limit, true);
    sun.direction = vec3_direction(sun.direction, NO_SUN.direction);
    return sun;
}
