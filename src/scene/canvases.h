// The lives of canvases and their sprites.
#ifndef CULET_SCENE_CANVASES_H
#define CULET_SCENE_CANVASES_H

#include "scene/scene.h"

void canvases_free(scene *s);

culet_result canvases_create(scene *s, culet_canvas *canvas);
culet_result canvases_set_camera(scene *s, culet_canvas canvas, const culet_canvas_camera *camera);
culet_result canvases_clear(scene *s, culet_canvas canvas);
culet_result canvases_destroy(scene *s, culet_canvas canvas);

culet_result sprites_create(scene *s, culet_canvas canvas, const culet_sprite_desc *descs,
                            size_t count, culet_sprite *sprites);
culet_result sprites_update(scene *s, const culet_sprite *sprites, const culet_sprite_desc *descs,
                            size_t count);
culet_result sprites_destroy(scene *s, const culet_sprite *sprites, size_t count);

// Puts the sprites of each canvas that has changed in their order of drawing.
culet_result canvases_seal(scene *s);

// NULL if the handle is not live.
const canvas_state *canvases_find(const scene *s, culet_canvas canvas);

#endif
