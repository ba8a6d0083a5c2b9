// Debug pictures.
#include "diagnostics/diagnostics.h"

#include "cull/cull.h"

#include "shared/diagnostics.h"

enum { VISIBILITY_BINDING = 0, DEPTH_BINDING = 1, COLOR_BINDING = 4, LIGHT_BINDING = 5 };

static const uint32_t kinds[] = {
    [CULET_PAINT_FATE] = PAINT_FATES,       [CULET_PAINT_ID] = PAINT_IDS,
    [CULET_PAINT_DEPTH] = PAINT_DEPTHS,     [CULET_PAINT_LEVEL] = PAINT_LEVELS,
    [CULET_PAINT_CLUSTER] = PAINT_CLUSTERS, [CULET_PAINT_HZB] = PAINT_DEPTHS,
};

void add_paint(frame *f, const cull_job *job, const view_targets *targets, culet_paint paint,
               uint32_t hzb_mip)
{
    uint32_t tiles = grid_tiles(targets->grid);
    if (paint == CULET_PAINT_HZB && !job->hzb)
        add_hzb(f, targets);
    if (kinds[paint] == PAINT_DEPTHS) {
        paint_args args = {
            .context = use_job(f, job),
            .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_UPDATE),
        };
        shader_call call = CALL(f, KERNEL(paint, measure_depths), args);
        bind_image(f, &call, DEPTH_BINDING, depth_of(targets), USE_COMPUTE_SAMPLE);
        add_dispatch(f, "paint", call, MIN(tiles, 256));
    }

    gpu_resource *depths = paint == CULET_PAINT_HZB ? targets->hzb : depth_of(targets);
    paint_args args = {
        .context = use_job(f, job),
        .counters = use_work(f, WORK_COUNTERS, USE_COMPUTE_READ),
        .paint = kinds[paint],
        .mip = MIN(hzb_mip, depths->mips - 1),
        .has_history = job->has_history,
    };
    shader_call call = CALL(f, KERNEL(paint, paint_pixels), args);
    bind_image(f, &call, VISIBILITY_BINDING, targets->visibility[PHASE_MAIN], USE_COMPUTE_SAMPLE);
    bind_image(f, &call, DEPTH_BINDING, depths, USE_COMPUTE_SAMPLE);
    bind_image(f, &call, COLOR_BINDING, targets->outputs[CULET_RGBA8], USE_COMPUTE_WRITE);
    bind_image(f, &call, LIGHT_BINDING, targets->outputs[CULET_LINEAR], USE_COMPUTE_WRITE);
    add_dispatch(f, "paint", call, tiles);
}
