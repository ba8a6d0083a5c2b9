#include "new_views.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CAMERAS = 5, WALLS = 3 };

typedef struct new_pictures {
    void *outputs[OUTPUTS]; // NULL for those that are not wanted
} new_pictures;

static new_pictures draw_new_view(culet_renderer *renderer, const culet_view_desc *desc,
                                  uint32_t outputs)
{
    new_pictures drawn = {0};
    culet_view view = culet_view_create(renderer, desc);
    assert_done(renderer, culet_render(renderer, &view, 1));
    for (culet_output output = 0; output < (int)OUTPUTS; output++) {
        if (!(outputs >> output & 1))
            continue;
        size_t bytes = picture_bytes(desc, output);
        drawn.outputs[output] = malloc(bytes);
        assert_non_null(drawn.outputs[output]);
        assert_done(renderer,
                    culet_view_read(renderer, view, output, drawn.outputs[output], bytes));
    }
    assert_done(renderer, culet_view_destroy(renderer, view));
    return drawn;
}

static void check_picture(culet_renderer *renderer, culet_batch batch, size_t index,
                          const culet_view_desc *desc)
{
    new_pictures alone = draw_new_view(renderer, desc, desc->outputs);
    for (culet_output output = 0; output < (int)OUTPUTS; output++) {
        if (!alone.outputs[output])
            continue;
        size_t bytes = picture_bytes(desc, output);
        const void *pixels;
        assert_done(renderer, culet_batch_map(renderer, batch, output, CULET_WAIT, &pixels));
        if (memcmp((const char *)pixels + index * bytes, alone.outputs[output], bytes) != 0)
            fail_msg("output %d of a batch's picture %zu is not that of its view", (int)output,
                     index);
        free(alone.outputs[output]);
    }
}

// Without colour, a batch takes other paths.
static uint32_t pick_outputs(const viewer *like, dice *d)
{
    uint32_t outputs = 1 << CULET_DEPTH | 1 << CULET_IDS | 1 << CULET_RAW_DEPTH;
    if (like->stage->is_plain || !one_in(d, 4))
        outputs |= 1 << CULET_RGBA8 | one_in(d, 2) << CULET_LINEAR;
    return outputs | (like->desc.outputs & ~(1U << CULET_MOTION));
}

void check_batch(const viewer *like, dice *d, totals *sums)
{
    culet_renderer *renderer = like->renderer;
    uint32_t outputs = pick_outputs(like, d);
    const culet_batch_desc desc = {
        .width = like->desc.width,
        .height = like->desc.height,
        .capacity = 1 + below(d, MOST_CAMERAS),
        .outputs = outputs,
        .mode = like->desc.mode,
        .lod_pixels = like->desc.lod_pixels,
        .look = like->desc.look,
        .draw = like->desc.draw,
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
                                         .look = desc.look,
                                         .draw = desc.draw,
                                         .outputs = outputs});
    assert_done(renderer, culet_batch_destroy(renderer, batch));
    sums->batch_pictures += desc.capacity;
}

void check_hidden_walls(const viewer *like, dice *d, totals *sums)
{
    const uint32_t outputs = 1 << CULET_RAW_DEPTH | 1 << CULET_IDS;
    culet_renderer *renderer = like->renderer;
    const culet_view_desc *desc = &like->desc;
    if (desc->width == 0 || desc->height == 0)
        return;
    new_pictures without = draw_new_view(renderer, desc, outputs);

    uint32_t other_layers = desc->draw.layers ? ~desc->draw.layers : 0;
    culet_instance walls[WALLS];
    for (int i = 0; i < WALLS; i++) {
        vector center;
        culet_instance_desc wall = {.mesh = world_box(like->world, &center)};
        const culet_transform transform = stage_place(like->stage, d, center, 1, ROLE_WALL);
        store_doubles(wall.position, VECTOR_OF(transform.position));
        wall.basis = transform.basis;
        wall.layers = one_in(d, 2) ? other_layers : 0;
        wall.flags = wall.layers ? 0 : CULET_HIDDEN;
        walls[i] = culet_instance_create(renderer, &wall);
        assert_made(renderer, walls[i]);
    }
    new_pictures with = draw_new_view(renderer, desc, outputs);
    assert_done(renderer, culet_instances_destroy(renderer, walls, WALLS));

    for (culet_output output = 0; output < (int)OUTPUTS; output++) {
        if (with.outputs[output] &&
            memcmp(with.outputs[output], without.outputs[output], picture_bytes(desc, output)) != 0)
            fail_msg("hidden walls have changed output %d", (int)output);
        free(with.outputs[output]);
        free(without.outputs[output]);
    }
    sums->hidden_walls += WALLS;
}
