#include "difference_picture.h"

#include "failure.h"

#include <stdlib.h>
#include <string.h>

// A patch is the 3x3 cells around a difference, and grows with the picture.
enum { CELLS_ACROSS = 128, MIN_CELL_SIZE = 3 };

// The grid has a border of one cell.
typedef struct patch_grid {
    uint32_t cell_size;
    bool patched[CELLS_ACROSS + 2][CELLS_ACROSS + 2];
} patch_grid;

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static uint32_t opaque(unsigned red, unsigned green, unsigned blue)
{
    const unsigned char rgba[] = {(unsigned char)red, (unsigned char)green, (unsigned char)blue,
                                  255};
    uint32_t pixel;
    memcpy(&pixel, rgba, sizeof pixel);
    return pixel;
}

// 0 where the captures agree.
static uint32_t mark_at(const capture_pair *pair, uint32_t x, uint32_t y)
{
    if (pixel_differs(pair, CULET_DEPTH, x, y))
        return opaque(230, 0, 0);
    if (pixel_differs(pair, CULET_IDS, x, y))
        return opaque(0, 70, 255);
    bool differs = pixel_differs(pair, CULET_RGBA8, x, y);
    for (int kind = CULET_NORMALS; kind < PICTURE_SOURCES; kind++)
        differs |= pixel_differs(pair, (culet_output)kind, x, y);
    return differs ? opaque(0, 140, 0) : 0;
}

static void patch_around(patch_grid *grid, uint32_t x, uint32_t y)
{
    for (uint32_t row = 0; row < 3; row++)
        for (uint32_t column = 0; column < 3; column++)
            grid->patched[y / grid->cell_size + row][x / grid->cell_size + column] = true;
}

static uint32_t backdrop_at(const picture *colors, const patch_grid *grid, uint32_t x, uint32_t y)
{
    const unsigned char *rgba = (const unsigned char *)picture_at(colors, x, y);
    unsigned grey = rgba ? (rgba[0] + 2u * rgba[1] + rgba[2]) / 12 : 0;
    bool patched = grid->patched[y / grid->cell_size + 1][x / grid->cell_size + 1];
    return patched ? opaque(170 + grey, 170 + grey, 110 + grey) : opaque(grey, grey, grey);
}

culet_result draw_difference(const capture_pair *pair, picture *drawn, culet_error *error)
{
    const picture *a = &pair->sides[0].pictures[CULET_RGBA8],
                  *b = &pair->sides[1].pictures[CULET_RGBA8];
    uint32_t width = larger(a->width, b->width), height = larger(a->height, b->height);
    *drawn = (picture){CULET_RGBA8, width, height, malloc(sizeof(uint32_t) * width * height)};
    if (!drawn->pixels)
        return fail_out_of_memory(error);

    patch_grid grid = {.cell_size =
                           larger(MIN_CELL_SIZE, (larger(width, height) - 1) / CELLS_ACROSS + 1)};
    uint32_t *pixel = drawn->pixels;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++, pixel++) {
            *pixel = mark_at(pair, x, y);
            if (*pixel != 0)
                patch_around(&grid, x, y);
        }
    }
    pixel = drawn->pixels;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++, pixel++)
            if (*pixel == 0)
                *pixel = backdrop_at(a, &grid, x, y);
    return CULET_OK;
}
