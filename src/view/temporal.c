#include "view/temporal.h"

#include "view/sampler.h"

// A frame that failed may have replaced them.
static bool has_images(const view *v)
{
    const temporal_images *latest = &v->targets.temporal[1 - v->history.temporal_age % 2];
    const view *sampler = v->targets.sampler;
    const gpu_resource *images[] = {latest->colors, latest->light, latest->notes,
                                    sampler ? sampler->targets.light_hashes : NULL};
    for (size_t i = 0; i < COUNT_OF(images); i++)
        if (!images[i] || !images[i]->states[0].has_contents)
            return false;
    return true;
}

uint32_t temporal_age(const view *v)
{
    const view_settings *now = &v->settings, *then = &v->history.settings;
    if (view_break(v) || now->camera.is_panorama != then->camera.is_panorama ||
        view_kept_scene(v).frame == 0)
        return 0;
    uint2 size = sampler_size(now), earlier_size = sampler_size(then);
    bool holds = size.x == earlier_size.x && size.y == earlier_size.y && has_images(v);
    return holds ? v->history.temporal_age : 0;
}

float2 temporal_offset(uint32_t age)
{
    enum { STRIDE = 7 }; // so that any few frames in a row cover the pixel evenly
    return sample_offset((age * STRIDE + STRIDE) % TEMPORAL_PHASES, TEMPORAL_PHASES);
}
