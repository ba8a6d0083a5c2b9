// Paints sprites on the CPU, pixel by pixel, from what culet_canvas.h promises.
#ifndef TESTS_PAINTER_H
#define TESTS_PAINTER_H

#include <culet/culet_canvas.h>

enum { WIDTH = 64, HEIGHT = 48, PATTERN_SIDE = 4 };

// The texels of a texture.
typedef struct pattern {
    uint8_t rgba[PATTERN_SIDE][PATTERN_SIDE][4];
} pattern;

typedef struct painting {
    double rgba[HEIGHT][WIDTH][4]; // linear
    bool unsure[HEIGHT][WIDTH];    // so near the edge of a sprite or a texel that rounding decides
    culet_rect viewport;
    culet_canvas_camera camera;
} painting;

double linear_from_srgb(uint8_t value);
int srgb_from_linear(double value);

void painting_start(painting *p, const float background[4]);

// `texels` stands for the sprite's texture, which is sampled as when it is magnified.
void painting_add(painting *p, const culet_sprite_desc *sprite, const pattern *texels);

// Compares the viewport with that of a picture of WIDTH by HEIGHT pixels.
void assert_painted(const painting *p, const uint8_t *rgba);

#endif
