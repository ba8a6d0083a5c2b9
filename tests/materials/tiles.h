// Many random cases in one picture: each is a flat tile with a material and a normal of its own.
#ifndef TESTS_MATERIALS_TILES_H
#define TESTS_MATERIALS_TILES_H

#include "model.h"
#include "studio.h"

enum { TILE_ROWS = 8, TILES = TILE_ROWS * TILE_ROWS };

typedef struct tile {
    culet_material_desc material;
    surface_frame frame;
    vector light; // what it shows
} tile;

// Each gives a material a lobe, with random values.
typedef void lobe_maker(uint32_t *seed, culet_material_desc *m);
lobe_maker add_specular, add_clearcoat, add_sheen, add_iridescence, add_anisotropy, add_all;

float random_between(uint32_t *seed, double low, double high);

// Plain, and of any colour and metalness.
tile random_tile(uint32_t *seed);

// Draws them alone, in every mode, and fills in their light.
void show_tiles(studio *s, tile tiles[TILES]);

// Each channel may be off by that share of itself, and by `more`.
void assert_tile(const tile tiles[TILES], int index, vector expected, double share, double more);

int run_lobes(void), run_furnace(void), run_occlusion(void), run_tangents(void);

// The program's one studio, for the groups above to start from.
int share_studio(void **state);

#endif
