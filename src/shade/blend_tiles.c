// Blended surfaces, for the compute rasterizer.
#include "shade/shade.h"

#include "shade/lamps.h"

static shader_call use_items(frame *f, gpu_pipeline_desc kernel, pictures_args pictures)
{
    blend_tiles_args args = {
        .pictures = pictures,
        .counts = use_work(f, WORK_COUNTERS, USE_COMPUTE_READ) + offsetof(cull_counters, blended),
        .items = use_work(f, WORK_BLEND_ITEMS, USE_COMPUTE_READ),
        .rectangles = use_work(f, WORK_BLEND_RECTANGLES, USE_COMPUTE_READ),
    };
    return CALL(f, kernel, args);
}

uint32_t add_blend_tiles(frame *f, const view_targets *targets, pictures_args pictures)
{
    bool has_lines = f->scene->bins.blended_lines > 0;
    shader_call call = use_items(
        f,
        lit(f, has_lines ? KERNEL(blend_tiles, blend_any) : KERNEL(blend_tiles, blend_triangles)),
        pictures);
    use_visibility(f, &call, targets);
    use_lamps(f, &call, targets, USE_COMPUTE_READ, USE_COMPUTE_SAMPLE);
    bind_image(f, &call, UNLIT_BINDING, targets->unlit_share, USE_COMPUTE_UPDATE);
    bind_image(f, &call, output_desc_of(CULET_LINEAR)->binding, targets->outputs[CULET_LINEAR],
               USE_COMPUTE_UPDATE);
    add_dispatch(f, "blend", call, grid_tiles(targets->grid));
    return 1;
}

uint32_t add_solid_glass_tiles(frame *f, const view_targets *targets, pictures_args pictures)
{
    enum { STORED_VISIBILITY = 6, STORED_DEPTH = 7 };
    shader_call call = use_items(f, specialized(f, KERNEL(blend_tiles, find_nearest)), pictures);
    bind_image(f, &call, STORED_VISIBILITY, targets->visibility[PHASE_MAIN], USE_COMPUTE_UPDATE);
    bind_image(f, &call, STORED_DEPTH, depth_of(targets), USE_COMPUTE_UPDATE);
    add_dispatch(f, "solid_glass", call, grid_tiles(targets->grid));
    return 1;
}
