// The lives of textures. A texture's slot is its index in the device's texture set.
#ifndef CULET_SCENE_TEXTURES_H
#define CULET_SCENE_TEXTURES_H

#include "base/label.h"
#include "base/slots.h"
#include "gpu/resource.h"
#include "scene/opacity.h"

typedef struct scene scene;

typedef struct texture_state {
    char label[LABEL_BYTES];
    bool is_linear;
    bool hides_colors; // it has texels that are not opaque, and more than one colour
    bool lends_alpha;  // something has cut or blended by it
    bool is_arriving;  // listed in texture_set::arriving
    opacity opacity;
    uint32_t users;
    gpu_resource *image;
    gpu_resource *premultiplied; // only once it has both hidden colours and lent its alpha
    gpu_resource *pixels;        // rows that have yet to be uploaded
    uint32_t first_row;          // of those
    uint64_t last_submission;    // once it has no users
} texture_state;

typedef struct texture_set {
    slot_pool slots;
    ARRAY(texture_state) states;
    index_array arriving;  // slots that the next upload has work for
    index_array leaving;   // slots that frames in flight may still be reading
    uint64_t staged_bytes; // since the last upload
} texture_set;

void textures_free(scene *s);

// The texture then needs all of its rows staged, top first, with an upload between any two calls.
culet_result textures_create(scene *s, const culet_texture_desc *desc, culet_texture *texture);
culet_result textures_stage(scene *s, culet_texture texture, const culet_texture_desc *desc,
                            uint32_t first_row, uint32_t rows);

// Fails unless the texture is live and `bytes` holds its pixels. Gives how many more bytes that
// update would leave staged.
culet_result textures_check_update(scene *s, culet_texture texture, size_t bytes, uint64_t *more);

// Stages all of its pixels, in the place of any that are waiting.
culet_result textures_update(scene *s, culet_texture texture, const uint8_t *pixels);

culet_result textures_destroy(scene *s, culet_texture texture);

// The texture may be null in all four. It lives while its handle or any user holds it. Where its
// alpha cuts or blends, the colours of clear texels are kept out of the filtering.
culet_result textures_prepare_use(scene *s, culet_texture texture, const culet_sampler *sampler,
                                  bool uses_alpha);
uint32_t textures_word(const scene *s, culet_texture texture, const culet_sampler *sampler,
                       bool uses_alpha);
void textures_hold(scene *s, culet_texture texture);
void textures_release(scene *s, culet_texture texture);

void textures_commit(scene *s);

#endif
