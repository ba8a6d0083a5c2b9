#include "view/temporal.h"

#include "view/sampler.h"

temporal_part temporal_part_of(const view *v, uint32_t index)
{
    const temporal_images *latest = &v->targets.temporal[1 - v->history.temporal_age % 2];
    const view *sampler = v->targets.sampler;
    const temporal_part parts[TEMPORAL_PARTS] = {
        {latest->colors, .texel_bytes = 8},
        {latest->light, .texel_bytes = 8},
        {latest->notes, .texel_bytes = 16, .has_owners = true},
        {sampler ? sampler->targets.light_hashes : NULL, .texel_bytes = 16},
    };
    return parts[index];
}

uint32_t temporal_age(const view *v)
{
    const view_settings *now = &v->settings, *then = &v->history.settings;
    if (view_break(v) || now->camera.is_panorama != then->camera.is_panorama ||
        view_kept_scene(v).frame == 0)
        return 0;
    uint2 size = sampler_size(now), earlier_size = sampler_size(then);
    if (size.x != earlier_size.x || size.y != earlier_size.y)
        return 0;
    for (uint32_t i = 0; i < TEMPORAL_PARTS; i++) { // a frame that failed may have replaced them
        const gpu_resource *image = temporal_part_of(v, i).image;
        if (!image || !image->states[0].has_contents)
            return 0;
    }
    return v->history.temporal_age;
}

float2 temporal_offset(uint32_t age)
{
    enum { STRIDE = 7 }; // so that any few frames in a row cover the pixel evenly
    return sample_offset((age * STRIDE + STRIDE) % TEMPORAL_PHASES, TEMPORAL_PHASES);
}

culet_result temporal_prepare_history(gpu_device *gpu, view *v, uint32_t age)
{
    view_targets *targets = &v->targets;
    bool is_compute = gpu->info.raster == CULET_RASTER_COMPUTE;
    uint32_t depth = is_compute || v->settings.camera.is_panorama ? NEEDS_COMPUTE : 0;
    const culet_rect *area = &v->settings.viewport;
    TRY(targets_prepare(gpu, targets, v->label, lone_picture(area->width, area->height),
                        depth | NEEDS_HISTORY));
    TRY(sampler_prepare(gpu->ctx, v));
    uint2 size = sampler_size(&v->settings);
    TRY(targets_prepare(gpu, &targets->sampler->targets, v->label, lone_picture(size.x, size.y),
                        depth | NEEDS_TRACKS));
    v->history.temporal_age = age;
    return CULET_OK;
}
