// The tables behind city_mesh_build(), one for each file of models.
#ifndef CULET_CITY_MODELS_H
#define CULET_CITY_MODELS_H

#include "kit.h"

// Colours that the models share.
enum {
    WHITE = 0xffffff,
    TRIM = 0xf6efe0,
    IRON = 0x2e3a42,
    WOOD = 0xa9744a,
    GLASS_LOW = 0x26384a,
    GLASS_HIGH = 0x6f9db8,
};

// What a surface is made of, where its material has the swatches. Each new colour starts matt.
typedef enum city_finish {
    FINISH_MATT,
    FINISH_GLOSS,
    FINISH_GLASS,
    FINISH_METAL,
    FINISH_LIT,
    FINISH_COUNT
} city_finish;

void city_finish_with(shape_builder *builder, city_finish finish);

typedef struct city_model {
    const char *label;
    void (*build)(shape_builder *builder);
    uint32_t color; // the paint that `build` starts with, which tells variants apart
} city_model;

// Indexed by city_mesh. Each mesh is in one of them.
extern const city_model city_building_models[MESH_COUNT];
extern const city_model city_street_models[MESH_COUNT];

// A box centred on `x` that juts out of the wall at z = 0.
void city_ledge(shape_builder *builder, float x, float width, float y0, float y1, float depth);

// An upright square post centred on (x, z), open below.
void city_post(shape_builder *builder, float x, float z, float width, float y0, float y1);

#endif
