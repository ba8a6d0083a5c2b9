#include "shade/glass.h"

#include "frame/drawing.h"
#include "shade/lamps.h"
#include "shade/shade.h"

#include "shared/blending.h"

enum { TILES, BACKDROP }; // of view_targets::glass

culet_result glass_prepare(const scene *s, const view_settings *settings, view_targets *targets)
{
    const picture_grid grid = targets->grid;
    if (s->bins.translucent == 0 || settings->no_scene)
        return CULET_OK;
    TRY(gpu_reserve_buffer(s->gpu, "blend tiles", MEMORY_DEVICE,
                           grid_tiles(grid) * sizeof(blended_tile), &targets->glass[TILES]));
    if (s->bins.refracting == 0)
        return CULET_OK;
    uint64_t texels = (uint64_t)grid.count * backdrop_texels(grid.size, backdrop_levels(grid.size));
    return gpu_reserve_buffer(s->gpu, "backdrop", MEMORY_DEVICE, texels * sizeof(backdrop_texel),
                              &targets->glass[BACKDROP]);
}

static void add_backdrop(frame *f, const view_targets *targets)
{
    enum { LIGHT_BINDING = 0, SHARE_BINDING = 2 };
    const picture_grid grid = targets->grid;
    for (uint32_t level = 1; level < backdrop_levels(grid.size); level++) {
        bool is_first = level == 1;
        const backdrop_args args = {
            graph_use_all(&f->graph, targets->glass[BACKDROP],
                          is_first ? USE_COMPUTE_WRITE : USE_COMPUTE_UPDATE),
            grid, .level = level};
        shader_call call = CALL(
            f, is_first ? KERNEL(backdrop, halve_images) : KERNEL(backdrop, halve_level), args);
        if (is_first) {
            bind_image(f, &call, LIGHT_BINDING, targets->outputs[CULET_LINEAR], USE_COMPUTE_SAMPLE);
            bind_image(f, &call, DEPTH_BINDING, depth_of(targets), USE_COMPUTE_SAMPLE);
            bind_image(f, &call, SHARE_BINDING, targets->unlit_share, USE_COMPUTE_SAMPLE);
        }
        picture_grid own = grid;
        own.size = (uint2){backdrop_side(grid.size.x, level), backdrop_side(grid.size.y, level)};
        add_dispatch(f, "backdrop", call, grid_tiles(own));
    }
}

static blend_tiles_args use_items(frame *f, pictures_args pictures, use_kind counters)
{
    return (blend_tiles_args){
        .pictures = pictures,
        .counters = use_work(f, WORK_COUNTERS, counters),
        .items = use_work(f, WORK_BLEND_ITEMS, USE_COMPUTE_READ),
        .runs = use_work(f, WORK_BLEND_RUNS, USE_COMPUTE_READ),
    };
}

static void add_tile_list(frame *f, const view_targets *targets, pictures_args pictures)
{
    const picture_grid grid = targets->grid;
    blend_tiles_args args = use_items(f, pictures, USE_COMPUTE_UPDATE);
    args.tiles = graph_use_all(&f->graph, targets->glass[TILES], USE_COMPUTE_WRITE);
    shader_call call = CALL(f, KERNEL(blend_tiles, list_tiles), args);
    bind_image(f, &call, DEPTH_BINDING, depth_of(targets), USE_COMPUTE_SAMPLE);
    add_dispatch(f, "blend", call,
                 grid.count * divide_up(grid_tiles(grid) / grid.count, BLEND_GROUP));
}

uint32_t add_glass(frame *f, const view_targets *targets, pictures_args pictures)
{
    const bin_set *bins = &f->scene->bins;
    if (bins->translucent == 0)
        return 0;
    if (bins->refracting > 0)
        add_backdrop(f, targets);
    add_tile_list(f, targets, pictures);

    blend_tiles_args args = use_items(f, pictures, USE_COMPUTE_READ);
    args.tiles = graph_use_all(&f->graph, targets->glass[TILES], USE_COMPUTE_READ);
    args.has_backdrop = bins->refracting > 0;
    if (args.has_backdrop)
        args.backdrop = graph_use_all(&f->graph, targets->glass[BACKDROP], USE_COMPUTE_READ);
    gpu_pipeline_desc kernel = bins->blended_lines > 0 ? KERNEL(blend_tiles, blend_any)
                                                       : KERNEL(blend_tiles, blend_triangles);
    kernel = lit(f, kernel);
    kernel.lighting &= ~LIT_WITH_OCCLUSION; // which layers do not get, and need no pipeline for
    shader_call call = CALL(f, kernel, args);
    use_visibility(f, &call, targets);
    use_lamps(f, &call, targets, USE_COMPUTE_READ, USE_COMPUTE_SAMPLE);
    bind_image(f, &call, UNLIT_BINDING, targets->unlit_share, USE_COMPUTE_UPDATE);
    bind_image(f, &call, output_desc_of(CULET_LINEAR)->binding, targets->outputs[CULET_LINEAR],
               USE_COMPUTE_UPDATE);
    add_list_dispatch(f, "blend", call, offsetof(cull_counters, blended_tiles));
    return 1;
}

uint32_t add_solid_glass(frame *f, const view_targets *targets, pictures_args pictures)
{
    enum { STORED_VISIBILITY = 4, STORED_DEPTH = 5 };
    if (f->scene->bins.translucent == 0)
        return 0;
    const blend_tiles_args args = use_items(f, pictures, USE_COMPUTE_READ);
    shader_call call = CALL(f, specialized(f, KERNEL(solid_glass, take_nearest)), args);
    bind_image(f, &call, STORED_VISIBILITY, targets->visibility[PHASE_MAIN], USE_COMPUTE_UPDATE);
    if (targets->has_stored_depth) {
        bind_image(f, &call, STORED_DEPTH, depth_of(targets), USE_COMPUTE_UPDATE);
    } else {
        bind_image(f, &call, DEPTH_BINDING, depth_of(targets), USE_COMPUTE_SAMPLE);
        bind_image(f, &call, STORED_DEPTH, targets->cap_depth, USE_COMPUTE_WRITE);
    }
    add_dispatch(f, "solid_glass", call, grid_tiles(targets->grid));
    if (!targets->has_stored_depth)
        add_depth_copy(f, "solid_glass", targets->cap_depth, depth_of(targets));
    return 1;
}
