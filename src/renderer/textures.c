// The calls for textures. Their pixels wait for the next frame, or go ahead of it in pieces once
// there are many, so that staging stays bounded however much is loaded.
#include "renderer/renderer.h"

#include "upload/upload.h"

enum { MOST_STAGED_BYTES = 32 << 20 };

// One upload may be under way while the next is staged.
static culet_result upload_staged(culet_renderer *r)
{
    frame *f = &r->frame;
    TRY(gpu_reach(&r->gpu, r->texture_submission, CULET_WAIT));
    TRY(frame_begin(f));
    add_textures(f);
    TRY(graph_plan(&f->graph));
    TRY(frame_submit(f, VK_NULL_HANDLE));
    r->texture_submission = r->gpu.submitted;
    textures_commit(&r->scene);
    return CULET_OK;
}

static culet_result stage_pixels(culet_renderer *r, culet_texture texture,
                                 const culet_texture_desc *desc)
{
    uint64_t row_bytes = (uint64_t)desc->width * 4;
    uint32_t most_rows = (uint32_t)(MOST_STAGED_BYTES / row_bytes);
    for (uint32_t row = 0; row < desc->height; row += most_rows) {
        uint32_t rows = MIN(desc->height - row, most_rows);
        if (row > 0 || r->scene.textures.staged_bytes + rows * row_bytes > MOST_STAGED_BYTES)
            TRY(upload_staged(r));
        TRY(textures_stage(&r->scene, texture, desc, row, rows));
    }
    return CULET_OK;
}

static culet_result create_texture(culet_renderer *r, const culet_texture_desc *desc,
                                   culet_texture *texture)
{
    REQUIRE(r, "desc", desc);
    culet_texture made;
    TRY(textures_create(&r->scene, desc, &made));
    culet_result result = stage_pixels(r, made, desc);
    if (result == CULET_OK)
        *texture = made;
    else
        (void)textures_destroy(&r->scene, made);
    return result;
}

culet_texture culet_texture_create(culet_renderer *r, const culet_texture_desc *desc)
{
    culet_texture texture = {0};
    (void)create_texture(r, desc, &texture);
    return texture;
}

// In one piece whatever its size, so that a failure leaves no picture half replaced.
culet_result culet_texture_update(culet_renderer *r, culet_texture texture, const uint8_t *pixels,
                                  size_t bytes)
{
    REQUIRE(r, "pixels", pixels);
    uint64_t more, staged = r->scene.textures.staged_bytes;
    TRY(textures_check_update(&r->scene, texture, bytes, &more));
    if (staged > 0 && more > 0 && staged + more > MOST_STAGED_BYTES)
        TRY(upload_staged(r));
    return textures_update(&r->scene, texture, pixels);
}

culet_result culet_texture_destroy(culet_renderer *r, culet_texture texture)
{
    return r ? textures_destroy(&r->scene, texture) : CULET_ERROR_ARGUMENT;
}
