#include "view/sampler.h"

uint2 sampler_size(const view_settings *whole)
{
    float scale = whole->look.render_scale > 0 ? whole->look.render_scale : 1;
    return (uint2){MAX((uint32_t)lroundf((float)whole->viewport.width * scale), 1),
                   MAX((uint32_t)lroundf((float)whole->viewport.height * scale), 1)};
}

// It sees just what it did, and draws the same levels, with fewer pixels.
static void shrink(view *sampler, uint2 size)
{
    view_settings *own = &sampler->settings;
    const culet_rect whole = own->viewport;
    float scale = (float)size.y / (float)whole.height;
    camera_lens *lens = &own->camera.lens;
    if (lens->aspect == 0 && !own->camera.is_panorama)
        lens->aspect = (double)whole.width / whole.height;
    lens->jitter[0] *= (double)size.x / whole.width;
    lens->jitter[1] *= scale;
    own->lod_pixels *= scale;
    own->draw.line_width = MAX(own->draw.line_width * scale, 1);
    own->draw.point_size = MAX(own->draw.point_size * scale, 1);
    own->viewport = (culet_rect){0, 0, own->width = size.x, own->height = size.y};
}

culet_result sampler_prepare(context *ctx, view *whole)
{
    if (!whole->targets.sampler)
        whole->targets.sampler = memory_zeroed(ctx, 1, sizeof *whole);
    view *sampler = whole->targets.sampler;
    if (!sampler)
        return CULET_ERROR_MEMORY;
    sampler->settings = whole->settings;
    sampler->settings.outputs = 0;
    if (whole->settings.look.render_scale > 0)
        shrink(sampler, sampler_size(&whole->settings));
    memcpy(sampler->label, whole->label, sizeof sampler->label);
    sampler->is_cut = whole->is_cut;
    sampler->history.hysteresis = whole->history.hysteresis; // so both draw the same levels
    return CULET_OK;
}

// Steps of the golden ratio keep neighbours apart, whatever their number.
static double golden_height(uint32_t index, uint32_t count)
{
    double height = (index - (count - 1) / 2.0) * 0.6180339887498949 + 0.5;
    return height - floor(height);
}

float2 sample_offset(uint32_t index, uint32_t count)
{
    uint32_t row = 0;
    for (uint32_t other = 0; other < count; other++)
        row += golden_height(other, count) < golden_height(index, count);
    return (float2){(float)((index + 0.5) / count - 0.5), (float)((row + 0.5) / count - 0.5)};
}
