#include "pyramid.h"

#include "cull/cull.h"
#include "frame/copy.h"
#include "renderer/renderer.h"

static uint32_t roll_side(dice *d, uint32_t most)
{
    uint32_t side = one_in(d, 2) ? (1U << below(d, 10)) + below(d, 3) - 1 : 1 + below(d, 150);
    return MIN(MAX(side, 1), most);
}

void roll_size(dice *d, depth_picture *p)
{
    uint32_t first = one_in(d, 16) ? 1 : roll_side(d, MOST_PIXELS);
    uint32_t second = first == 1 && one_in(d, 2) ? 1 : roll_side(d, MOST_PIXELS / first);
    bool turned = one_in(d, 2);
    p->width = turned ? second : first;
    p->height = turned ? first : second;
}

// A pyramid loses the last row and column most easily.
static size_t roll_hole(dice *d, const depth_picture *p)
{
    size_t x = one_in(d, 3) ? p->width - 1 : below(d, p->width);
    size_t y = one_in(d, 3) ? p->height - 1 : below(d, p->height);
    return y * p->width + x;
}

void roll_wall(dice *d, depth_picture *p, wall_kind kind, float depth)
{
    uint32_t step = 1 + below(d, 40);
    for (uint32_t i = 0; i < p->width * p->height; i++) {
        double share = 1;
        if (kind == WALL_ROUGH)
            share = between(d, 0.5, 1);
        else if (kind == WALL_STEPPED)
            share = 1 - (i % p->width / step + i / p->width / step) % 3 * 0.25;
        p->pixels[i] = (float)(depth * share);
    }
    for (uint32_t holes = kind == WALL_WHOLE ? 0 : 1 + below(d, 8); holes > 0; holes--)
        p->pixels[roll_hole(d, p)] = one_in(d, 2) ? 0 : (float)(depth * between(d, 0, 1));
}

frame *begin_pyramid(fixture *f, view *v, const depth_picture *p)
{
    frame *building = &f->renderer->frame;
    assert_ok(f, frame_begin(building));
    assert_ok(f, targets_prepare(building->gpu, &v->targets, "a test",
                                 lone_picture(p->width, p->height), NEEDS_HZB));
    gpu_staged pixels;
    size_t bytes = sizeof(float) * p->width * p->height;
    assert_ok(f, batch_stage(building->batch, bytes, &pixels));
    memcpy(pixels.data, p->pixels, bytes);
    add_image_upload(building, pixels, depth_of(&v->targets),
                     (culet_rect){0, 0, p->width, p->height});
    add_hzb(building, &v->targets);
    return building;
}

void finish_pyramid(fixture *f, view *v, gpu_resource *results)
{
    frame *building = &f->renderer->frame;
    graph_export(&building->graph, results, USE_HOST_READ);
    assert_ok(f, graph_plan(&building->graph));
    assert_ok(f, frame_submit(building, VK_NULL_HANDLE));
    assert_ok(f, gpu_reach(building->gpu, building->gpu->submitted, CULET_WAIT));
    targets_retire(building->gpu, &v->targets);
}
