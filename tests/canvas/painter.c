#include "painter.h"

#include <cmocka.h>
#include <math.h>
#include <stdlib.h>

// In pixels. Vulkan may snap corners to sixteenths.
static const double snap = 1.0 / 16;

// In 8-bit steps. The device may round after each sprite.
enum { TOLERANCE = 2 };

double linear_from_srgb(uint8_t value)
{
    double share = value / 255.0;
    return share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4);
}

int srgb_from_linear(double value)
{
    return (int)lround(255 *
                       (value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055));
}

void painting_start(painting *p, const float background[4])
{
    *p = (painting){.viewport = {0, 0, WIDTH, HEIGHT}};
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
        p->rgba[i / 4 / WIDTH][i / 4 % WIDTH][i % 4] = background[i % 4];
}

// With y down, this turns clockwise.
static void turn(double point[2], double angle)
{
    double x = point[0], y = point[1];
    point[0] = x * cos(angle) - y * sin(angle);
    point[1] = x * sin(angle) + y * cos(angle);
}

static int wrap(int texel, culet_wrap mode)
{
    int in_two = (texel % (2 * PATTERN_SIDE) + 2 * PATTERN_SIDE) % (2 * PATTERN_SIDE);
    if (mode == CULET_CLAMP)
        return texel < 0 ? 0 : texel < PATTERN_SIDE ? texel : PATTERN_SIDE - 1;
    if (mode == CULET_MIRROR && in_two >= PATTERN_SIDE)
        return 2 * PATTERN_SIDE - 1 - in_two;
    return in_two % PATTERN_SIDE;
}

static double sample(const pattern *texels, culet_sampler sampler, const double at[2], int channel)
{
    bool nearest = sampler.nearest_when_magnified;
    double u = nearest ? floor(at[0]) : at[0] - 0.5, v = nearest ? floor(at[1]) : at[1] - 0.5;
    double sum = 0;
    for (int y = (int)floor(v); y < v + 1; y++)
        for (int x = (int)floor(u); x < u + 1; x++) {
            uint8_t value = texels->rgba[wrap(y, sampler.wrap_v)][wrap(x, sampler.wrap_u)][channel];
            sum += (1 - fabs(x - u)) * (1 - fabs(y - v)) *
                   (channel < 3 ? linear_from_srgb(value) : value / 255.0);
        }
    return sum;
}

// Finds the place in the texture, in texels, that a point of the viewport shows, if any.
static bool locate(const painting *p, const culet_sprite_desc *sprite, const double pixel[2],
                   double texel[2], bool *unsure)
{
    const culet_canvas_camera *camera = &p->camera;
    double zoom = camera->zoom != 0 ? camera->zoom : 1;
    double point[2] = {(pixel[0] - (double)camera->anchor[0] * p->viewport.width) / zoom,
                       (pixel[1] - (double)camera->anchor[1] * p->viewport.height) / zoom};
    turn(point, camera->rotation);
    for (int axis = 0; axis < 2; axis++)
        point[axis] += (double)camera->position[axis] - sprite->position[axis];
    turn(point, -sprite->rotation);

    double depth = INFINITY; // inside the sprite, in pixels
    bool between_texels = false;
    for (int axis = 0; axis < 2; axis++) {
        double pixels = fabs(sprite->size[axis] * zoom);
        if (pixels == 0 || (sprite->clips && (pixel[axis] < sprite->clip[axis] ||
                                              pixel[axis] > sprite->clip[axis + 2])))
            return false;
        double share = point[axis] / sprite->size[axis] + sprite->pivot[axis];
        double span = (double)PATTERN_SIDE * (sprite->uv[axis + 2] - sprite->uv[axis]);
        texel[axis] = (double)PATTERN_SIDE * sprite->uv[axis] + share * span;
        depth = fmin(depth, fmin(share, 1 - share) * pixels);
        between_texels |= fabs(texel[axis] - round(texel[axis])) * pixels < snap * fabs(span);
    }
    *unsure |= fabs(depth) < snap ||
               (depth > 0 && between_texels && sprite->sampler.nearest_when_magnified);
    return depth > 0;
}

void painting_add(painting *p, const culet_sprite_desc *sprite, const pattern *texels)
{
    for (uint32_t y = 0; y < p->viewport.height; y++)
        for (uint32_t x = 0; x < p->viewport.width; x++) {
            double *pixel = p->rgba[p->viewport.y + y][p->viewport.x + x], texel[2], color[4];
            bool *unsure = &p->unsure[p->viewport.y + y][p->viewport.x + x];
            if (!locate(p, sprite, (double[]){x + 0.5, y + 0.5}, texel, unsure))
                continue;
            for (int c = 0; c < 4; c++)
                color[c] =
                    sprite->color[c] * (texels ? sample(texels, sprite->sampler, texel, c) : 1);
            for (int c = 0; c < 4; c++)
                pixel[c] += ((c < 3 ? color[c] : 1) - pixel[c]) * color[3];
        }
}

void assert_painted(const painting *p, const uint8_t *rgba)
{
    uint32_t compared = 0;
    for (size_t y = p->viewport.y; y < p->viewport.y + p->viewport.height; y++)
        for (size_t x = p->viewport.x; x < p->viewport.x + p->viewport.width; x++) {
            compared += !p->unsure[y][x];
            for (size_t c = 0; c < 4 && !p->unsure[y][x]; c++) {
                double value = p->rgba[y][x][c];
                int expected = c < 3 ? srgb_from_linear(value) : (int)lround(value * 255);
                int found = rgba[(y * WIDTH + x) * 4 + c];
                if (abs(found - expected) > TOLERANCE)
                    fail_msg("pixel %zu, %zu, channel %zu: %d, not %d", x, y, c, found, expected);
            }
        }
    assert_true(compared > p->viewport.width * p->viewport.height * 2 / 3);
}
