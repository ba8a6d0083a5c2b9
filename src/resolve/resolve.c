// Maps tones, encodes sRGB and smooths edges.
#include "resolve/resolve.h"

enum { SOURCE_BINDING = 0, UNLIT_BINDING = 1, COLOR_BINDING = 4 };

// A tile is so little work that starting a work group for each would take longer than doing it.
enum { TILES_A_WORK_GROUP = 4 };

static void add_smooth(frame *f, const view_targets *targets, gpu_resource *colors)
{
    smooth_args args = {targets->grid};
    shader_call call = CALL(f, KERNEL(smooth, smooth_edges), args);
    bind_image(f, &call, SOURCE_BINDING, targets->jagged, USE_COMPUTE_SAMPLE);
    bind_image(f, &call, COLOR_BINDING, colors, USE_COMPUTE_WRITE);
    add_dispatch(f, "smooth", call, grid_tiles(targets->grid) / TILES_A_WORK_GROUP);
}

void add_resolve(frame *f, const view_targets *targets, const culet_look *look)
{
    gpu_resource *colors = targets->outputs[CULET_RGBA8];
    resolve_args args = {targets->grid, !look->no_tone_mapping};
    shader_call call = CALL(f, KERNEL(resolve, resolve), args);
    bind_image(f, &call, SOURCE_BINDING, targets->outputs[CULET_LINEAR], USE_COMPUTE_SAMPLE);
    bind_image(f, &call, UNLIT_BINDING, targets->unlit_share, USE_COMPUTE_SAMPLE);
    bind_image(f, &call, COLOR_BINDING, look->no_smoothing ? colors : targets->jagged,
               USE_COMPUTE_WRITE);
    add_dispatch(f, "resolve", call, grid_tiles(targets->grid) / TILES_A_WORK_GROUP);
    if (!look->no_smoothing)
        add_smooth(f, targets, colors);
}
