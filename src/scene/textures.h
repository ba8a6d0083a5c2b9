// The lives of textures. A texture's slot is its index in the device's texture set.
#ifndef CULET_SCENE_TEXTURES_H
#define CULET_SCENE_TEXTURES_H

#include "scene/scene.h"

void textures_free(scene *s);

culet_result textures_create(scene *s, const culet_texture_desc *desc, culet_texture *texture);
culet_result textures_destroy(scene *s, culet_texture texture);

// The texture may be null in all four. It lives while its handle or any user holds it.
culet_result textures_prepare_use(scene *s, culet_texture texture, const culet_sampler *sampler);
uint32_t textures_word(culet_texture texture, const culet_sampler *sampler);
void textures_hold(scene *s, culet_texture texture);
void textures_release(scene *s, culet_texture texture);

void textures_commit(scene *s);

#endif
