// Maps tones, averages samples and encodes sRGB.
#include "resolve/resolve.h"

#include "shared/resolve.h"

enum { LIGHT = 0, UNLIT = 1, COLORS = 4, RESOLVED_LIGHT = 5, MEAN_COLORS = 6, MEAN_LIGHT = 7 };

static void use_light(frame *f, shader_call *call, const view_targets *targets)
{
    bind_image(f, call, LIGHT, targets->outputs[CULET_LINEAR], USE_COMPUTE_SAMPLE);
    bind_image(f, call, UNLIT, targets->unlit_share, USE_COMPUTE_SAMPLE);
}

static void use_means(frame *f, shader_call *call, const view_targets *sampler, use_kind use)
{
    bind_image(f, call, MEAN_COLORS, sampler->mean_colors, use);
    bind_image(f, call, MEAN_LIGHT, sampler->mean_light, use);
}

static void add_tiles(frame *f, const view_targets *targets, shader_call call)
{
    add_dispatch(f, "resolve", call, grid_tiles(targets->grid) / TILES_A_WORK_GROUP);
}

void add_resolve(frame *f, const view_targets *targets, const culet_look *look)
{
    resolve_args args = {targets->grid, .maps_tones = !look->no_tone_mapping};
    shader_call call = CALL(f, KERNEL(resolve, resolve), args);
    use_light(f, &call, targets);
    bind_image(f, &call, COLORS, targets->outputs[CULET_RGBA8], USE_COMPUTE_WRITE);
    add_tiles(f, targets, call);
}

void add_to_means(frame *f, const view_targets *sampler, const culet_look *look, uint32_t sample)
{
    resolve_args args = {sampler->grid, !look->no_tone_mapping, sample};
    shader_call call = CALL(f, KERNEL(resolve, add_sample), args);
    use_light(f, &call, sampler);
    use_means(f, &call, sampler, sample == 0 ? USE_COMPUTE_WRITE : USE_COMPUTE_UPDATE);
    add_tiles(f, sampler, call);
}

void add_resolve_means(frame *f, const view_targets *targets)
{
    resolve_args args = {.grid = targets->grid};
    shader_call call = CALL(f, KERNEL(resolve, resolve_means), args);
    use_means(f, &call, &targets->sampler->targets, USE_COMPUTE_READ);
    bind_image(f, &call, COLORS, targets->outputs[CULET_RGBA8], USE_COMPUTE_WRITE);
    bind_image(f, &call, RESOLVED_LIGHT, targets->outputs[CULET_LINEAR], USE_COMPUTE_WRITE);
    add_tiles(f, targets, call);
}
