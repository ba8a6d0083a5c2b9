// Blended surfaces, for the compute rasterizer.
#include "shade/shade.h"

uint32_t add_blend_tiles(frame *f, const view_targets *targets, pictures_args pictures)
{
    blend_tiles_args args = {
        .pictures = pictures,
        .counts = use_work(f, WORK_COUNTERS, USE_COMPUTE_READ) + offsetof(cull_counters, blended),
        .items = use_work(f, WORK_BLEND_ITEMS, USE_COMPUTE_READ),
        .rectangles = use_work(f, WORK_BLEND_RECTANGLES, USE_COMPUTE_READ),
    };
    bool has_lines = f->scene->bins.blended_lines > 0;
    shader_call call = CALL(
        f, has_lines ? KERNEL(blend_tiles, blend_any) : KERNEL(blend_tiles, blend_triangles), args);
    bind_image(f, &call, VISIBILITY_BINDING, targets->visibility[PHASE_MAIN], USE_COMPUTE_SAMPLE);
    bind_image(f, &call, DEPTH_BINDING, depth_of(targets), USE_COMPUTE_SAMPLE);
    use_shadow_maps(f, &call, targets);
    bind_image(f, &call, UNLIT_BINDING, targets->unlit_share, USE_COMPUTE_UPDATE);
    bind_image(f, &call, output_desc_of(CULET_LINEAR)->binding, targets->outputs[CULET_LINEAR],
               USE_COMPUTE_UPDATE);
    add_dispatch(f, "blend", call, grid_tiles(targets->grid));
    return 1;
}
