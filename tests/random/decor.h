// Random textures, materials, lights and skies.
#ifndef TESTS_DECOR_H
#define TESTS_DECOR_H

#include "stage.h"

enum { DECOR_TEXTURES = 6, DECOR_LIGHTS = 4 };

// Any of the handles may be null.
typedef struct decor {
    culet_renderer *renderer;
    dice *dice;
    const stage *stage;
    culet_texture textures[DECOR_TEXTURES];
    uint32_t texture_bytes[DECOR_TEXTURES];
    culet_light lights[DECOR_LIGHTS];
} decor;

decor decor_create(culet_renderer *renderer, dice *d, const stage *s);
void decor_destroy(decor *c);

// Replaces, changes or removes a texture, a light or the environment.
void decor_edit(decor *c);

culet_material_desc decor_material(const decor *c, bool may_mask);

#endif
