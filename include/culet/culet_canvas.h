// 2D: sprites on canvases, which a view draws over its scene or alone. The conventions of culet.h
// hold here too, but x points right and y down.
//
// A canvas is one draw call, whatever its textures. Its sprites are drawn by layer, lowest first,
// and within a layer in the order of their creation, which no update or removal disturbs.
#ifndef CULET_CANVAS_H
#define CULET_CANVAS_H

#include <culet/culet.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CULET_MAX_CANVASES = 1 << 12, CULET_MAX_SPRITES = 1 << 24 };

// Zeroed, it makes a unit a pixel, with the origin at the viewport's top left.
typedef struct culet_canvas_camera {
    float position[2]; // the point of the canvas that is shown at the anchor
    float anchor[2];   // a share of the viewport: (0.5, 0.5) is its centre
    float zoom;        // pixels a unit; 1
    float rotation;    // of the camera, in radians, clockwise
} culet_canvas_camera;

// An empty canvas. It shows in the views whose descs list it.
CULET_API culet_canvas culet_canvas_create(culet_renderer *renderer);

// Pans, zooms and turns all of its sprites, in every view that shows it.
CULET_API culet_result culet_canvas_set_camera(culet_renderer *renderer, culet_canvas canvas,
                                               const culet_canvas_camera *camera);

// Destroys all of the canvas's sprites.
CULET_API culet_result culet_canvas_clear(culet_renderer *renderer, culet_canvas canvas);

// Destroys its sprites too.
CULET_API culet_result culet_canvas_destroy(culet_renderer *renderer, culet_canvas canvas);

typedef struct culet_sprite {
    uint32_t slot, generation;
} culet_sprite;

// Zero is a value like any other here, so start from culet_sprite_defaults(). All are finite.
typedef struct culet_sprite_desc {
    int32_t layer;
    float position[2];     // of the pivot
    float size[2];         // negative to flip
    float pivot[2];        // a share of the size: (0, 0) is the top left
    float rotation;        // about the pivot, in radians, clockwise
    float color[4];        // linear RGBA, which multiplies the texture
    culet_texture texture; // null for plain colour
    culet_sampler sampler;
    float uv[4];   // the part of the texture: left, top, right, bottom
    bool clips;    // shows only pixels whose centres are in `clip`
    float clip[4]; // in the viewport's pixels, whatever the camera: left, top, right, bottom
} culet_sprite_desc;

// White, of size 1, and showing all of a clamped texture.
CULET_API culet_sprite_desc culet_sprite_defaults(void);

// It is drawn over the sprites that its layer already has.
CULET_API culet_sprite culet_sprite_create(culet_renderer *renderer, culet_canvas canvas,
                                           const culet_sprite_desc *desc);

// Creates all of the sprites, or none. `sprites` may be NULL if the handles are not wanted.
CULET_API culet_result culet_sprites_create(culet_renderer *renderer, culet_canvas canvas,
                                            const culet_sprite_desc *descs, size_t count,
                                            culet_sprite *sprites);

// Creating, destroying or changing a layer has the next frame visit all sprites of that canvas.
// Other updates cost only themselves.
CULET_API culet_result culet_sprite_update(culet_renderer *renderer, culet_sprite sprite,
                                           const culet_sprite_desc *desc);
CULET_API culet_result culet_sprites_update(culet_renderer *renderer, const culet_sprite *sprites,
                                            const culet_sprite_desc *descs, size_t count);

// The others keep their order.
CULET_API culet_result culet_sprite_destroy(culet_renderer *renderer, culet_sprite sprite);

// Destroys all, or none.
CULET_API culet_result culet_sprites_destroy(culet_renderer *renderer, const culet_sprite *sprites,
                                             size_t count);

#ifdef __cplusplus
}
#endif

#endif
