#include "passes/pipelines.h"

#include "gpu/capabilities.h"

#define KERNEL(file, entry) {.code = &shader_##file, .compute = #entry}

#define DRAW(file, vertex_entry, fragment_entry, ...)                                              \
    {.code = &shader_##file, .vertex = #vertex_entry, .fragment = #fragment_entry, __VA_ARGS__}
#define SEEN .color_format = VISIBILITY_FORMAT
#define BLENDED .color_format = COLOR_BLEND_FORMAT, .blends = true

static const gpu_pipeline_desc descs[PROGRAM_COUNT] = {
    [PROGRAM_SCATTER_ROWS] = KERNEL(upload, scatter_rows),
    [PROGRAM_SCATTER_TRANSFORMS] = KERNEL(upload, scatter_transforms),
    [PROGRAM_SAVE_TRANSFORMS] = KERNEL(groups, save_transforms),
    [PROGRAM_DEFORM] = KERNEL(deform, deform_vertices),
    [PROGRAM_FIT_GROUPS] = KERNEL(groups, fit_groups),
    [PROGRAM_FRUSTUM_GROUPS] = KERNEL(main_cull, frustum_groups),
    [PROGRAM_FRUSTUM_MEMBERS] = KERNEL(main_cull, frustum_members),
    [PROGRAM_MAIN_GROUPS] = KERNEL(main_cull, main_groups),
    [PROGRAM_MAIN_MEMBERS] = KERNEL(main_cull, main_members),
    [PROGRAM_POST_GROUPS] = KERNEL(post_cull, post_groups),
    [PROGRAM_POST_MEMBERS] = KERNEL(post_cull, post_members),
    [PROGRAM_RANK_BLOCKS] = KERNEL(bins, rank_blocks),
    [PROGRAM_RANK_CHUNKS] = KERNEL(bins, rank_chunks),
    [PROGRAM_FILL_BINS] = KERNEL(bins, fill_bins),
    [PROGRAM_RASTER] = DRAW(raster, place_vertex, write_visibility, SEEN),
    [PROGRAM_LIMITED_RASTER] = DRAW(raster, place_limited_vertex, write_limited_visibility, SEEN),
    [PROGRAM_LINES] =
        DRAW(raster, place_limited_vertex, write_limited_visibility, SEEN, .topology = CULET_LINES),
    [PROGRAM_POINTS] =
        DRAW(raster, place_point, write_limited_visibility, SEEN, .topology = CULET_POINTS),
    [PROGRAM_CASTER] = {.code = &shader_raster, .vertex = "place_caster_vertex"},
    [PROGRAM_MASKED] = DRAW(masked, place_masked_vertex, write_masked_visibility, SEEN),
    [PROGRAM_MASKED_CASTER] =
        DRAW(masked, place_masked_vertex, cut_caster, .color_format = VK_FORMAT_UNDEFINED),
    [PROGRAM_REDUCE_DEPTH] = KERNEL(hzb, reduce_depth),
    [PROGRAM_REDUCE_MIPS] = KERNEL(hzb, reduce_mips),
    [PROGRAM_MERGE_POST] = KERNEL(merge_post, merge_post),
    [PROGRAM_SHADE] = KERNEL(shade, shade_pixels),
    [PROGRAM_SORT_TILES] = KERNEL(blend_order, sort_tiles),
    [PROGRAM_MERGE_RUNS] = KERNEL(blend_order, merge_runs),
    [PROGRAM_WRITE_BLENDED_DRAWS] = KERNEL(blend_order, write_blended_draws),
    [PROGRAM_BLEND] = DRAW(blend, place_blended_vertex, blend_surface, BLENDED),
    [PROGRAM_SMOOTH] = KERNEL(smooth, smooth_edges),
    [PROGRAM_CANVAS] = DRAW(canvas, place_sprite_corner, paint_sprite, BLENDED, .is_flat = true),
    [PROGRAM_EXPLAIN_PREVIOUS] = KERNEL(explain, explain_previous),
    [PROGRAM_EXPLAIN_CURRENT] = KERNEL(explain, explain_current),
    [PROGRAM_EXPLAIN_FATE] = KERNEL(explain, explain_fate),
    [PROGRAM_MEASURE_DEPTHS] = KERNEL(paint, measure_depths),
    [PROGRAM_PAINT] = KERNEL(paint, paint_pixels),
};

culet_result pipelines_get(gpu_device *gpu, pipeline_set *set, program which, VkPipeline *pipeline)
{
    if (!set->pipelines[which])
        TRY(gpu_create_pipeline(gpu, &descs[which], &set->pipelines[which]));
    *pipeline = set->pipelines[which];
    return CULET_OK;
}

void pipelines_destroy(gpu_device *gpu, pipeline_set *set)
{
    for (program which = 0; which < PROGRAM_COUNT; which++)
        if (set->pipelines[which])
            gpu->vk.DestroyPipeline(gpu->device, set->pipelines[which], NULL);
}
