#include "batches.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CAMERAS = 5, PIXEL_BYTES = 4 };

static void check_picture(culet_renderer *renderer, culet_batch batch, size_t index,
                          const culet_view_desc *desc)
{
    size_t bytes = (size_t)desc->width * desc->height * PIXEL_BYTES;
    void *alone = malloc(bytes);
    assert_non_null(alone);
    culet_view view = culet_view_create(renderer, desc);
    assert_done(renderer, culet_render(renderer, &view, 1));
    for (culet_output output = 0; output <= CULET_RAW_DEPTH; output++) {
        const void *pixels;
        assert_done(renderer, culet_view_read(renderer, view, output, alone, bytes));
        assert_done(renderer, culet_batch_map(renderer, batch, output, CULET_WAIT, &pixels));
        if (memcmp((const char *)pixels + index * bytes, alone, bytes) != 0)
            fail_msg("output %d of a batch's picture %zu is not that of its view", (int)output,
                     index);
    }
    assert_done(renderer, culet_view_destroy(renderer, view));
    free(alone);
}

void check_batch(const viewer *like, dice *d, totals *sums)
{
    culet_renderer *renderer = like->renderer;
    const culet_batch_desc desc = {
        .width = like->desc.width,
        .height = like->desc.height,
        .capacity = 1 + below(d, MOST_CAMERAS),
        .outputs = (1 << OUTPUTS) - 1,
        .mode = like->desc.mode,
        .lod_pixels = like->desc.lod_pixels,
        .look = like->desc.look,
    };
    if (desc.width == 0 || desc.height == 0)
        return;
    culet_camera cameras[MOST_CAMERAS];
    for (uint32_t i = 0; i < desc.capacity; i++) {
        cameras[i] = one_in(d, 2) ? like->desc.camera : stage_camera(like->stage, d);
        stage_drift(like->stage, d, &cameras[i]);
    }
    culet_batch batch = culet_batch_create(renderer, &desc);
    assert_made(renderer, batch);
    assert_done(renderer, culet_batch_render(renderer, batch, cameras, desc.capacity));
    for (uint32_t i = 0; i < desc.capacity; i++)
        check_picture(renderer, batch, i,
                      &(culet_view_desc){.width = desc.width,
                                         .height = desc.height,
                                         .camera = cameras[i],
                                         .mode = CULET_MODE_NONE,
                                         .lod_pixels = desc.lod_pixels,
                                         .look = desc.look});
    assert_done(renderer, culet_batch_destroy(renderer, batch));
    sums->batch_pictures += desc.capacity;
}
