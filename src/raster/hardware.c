// MainRaster and PostRaster: depth and the visibility buffer, or a shadow map. A vertex is placed
// by the same arithmetic in every mode, whether its mesh is drawn whole or from generated indices.
#include "raster/hardware.h"

#include "gpu/capabilities.h"

typedef struct raster_pass {
    drawing drawing;
    shader_call calls[LIST_COUNT]; // with no pipeline where there is nothing to draw
    draw_list lists[LIST_COUNT];
    VkCullModeFlags culled[LIST_COUNT];
    const direct_draw_array *direct_draws;
    size_t first_direct_draw, direct_draw_count;

    VkBuffer generated_indices; // if clusters have been culled
    shader_call generated_calls[SIDES_COUNT];
    uint64_t cluster_counters; // its offset

    shader_call listed_calls[PAGED_LISTS]; // if the clusters of hierarchies have been listed
    VkBuffer counters;
    uint64_t page_counters; // its offset
} raster_pass;

static uint64_t generated_offset(uint32_t sides)
{
    return offsetof(cluster_counters, generated) + sides * sizeof(generated_draw);
}

static culet_result record_generated(gpu_batch *batch, const raster_pass *pass, uint32_t list)
{
    const vulkan_functions *vk = &batch->gpu->vk;
    uint32_t sides = list - LIST_CLUSTERED;
    VkBuffer counters = pass->lists[list].counters;
    uint64_t command =
        pass->cluster_counters + generated_offset(sides) + offsetof(generated_draw, command);
    TRY(record_call(batch, VK_PIPELINE_BIND_POINT_GRAPHICS, &pass->generated_calls[sides]));
    vk->CmdBindIndexBuffer(batch->commands, pass->generated_indices, 0, VK_INDEX_TYPE_UINT32);
    // With a count, since llvmpipe would apply the last one to a draw without.
    vk->CmdDrawIndexedIndirectCount(batch->commands, counters, command, counters,
                                    pass->cluster_counters +
                                        offsetof(cluster_counters, generated_draws),
                                    1, sizeof(draw_command));
    vk->CmdBindIndexBuffer(batch->commands, pass->drawing.indices, 0, VK_INDEX_TYPE_UINT32);
    return CULET_OK;
}

static uint64_t listed_offset(uint32_t list)
{
    return offsetof(page_counters, draws) + (list - LIST_PAGED) * sizeof(listed_draw);
}

static culet_result record_listed(gpu_batch *batch, const raster_pass *pass, uint32_t list)
{
    const vulkan_functions *vk = &batch->gpu->vk;
    uint64_t command = pass->page_counters + listed_offset(list);
    TRY(record_call(batch, VK_PIPELINE_BIND_POINT_GRAPHICS,
                    &pass->listed_calls[list - LIST_PAGED]));
    if (batch->gpu->info.multi_draw) // see record_generated(); its own vertices serve as the count
        vk->CmdDrawIndirectCount(batch->commands, pass->counters, command, pass->counters, command,
                                 1, sizeof(listed_draw));
    else
        vk->CmdDrawIndirect(batch->commands, pass->counters, command, 1, 0);
    return CULET_OK;
}

static void record_direct(gpu_batch *batch, const draw_command *draw)
{
    const vulkan_functions *vk = &batch->gpu->vk;
    if (is_paged_list(list_of_draw(draw->key)))
        vk->CmdDraw(batch->commands, draw->index_count, draw->instance_count, 0,
                    draw->first_instance);
    else
        vk->CmdDrawIndexed(batch->commands, draw->index_count, draw->instance_count,
                           draw->first_index, (int32_t)draw->vertex_offset, draw->first_instance);
}

static culet_result record_raster(gpu_batch *batch, const void *args)
{
    const raster_pass *pass = args;
    const vulkan_functions *vk = &batch->gpu->vk;
    begin_drawing(batch, &pass->drawing);
    size_t next = pass->first_direct_draw;
    size_t end = next + pass->direct_draw_count;
    for (uint32_t list = 0; list < LIST_COUNT; list++) {
        if (!pass->calls[list].pipeline)
            continue;
        vk->CmdSetCullMode(batch->commands, pass->culled[list]);
        if (pass->generated_indices && is_clustered(list))
            TRY(record_generated(batch, pass, list));
        if (pass->counters && is_paged_list(list))
            TRY(record_listed(batch, pass, list));
        TRY(record_call(batch, VK_PIPELINE_BIND_POINT_GRAPHICS, &pass->calls[list]));
        record_draw_list(batch, &pass->lists[list]);
        for (; next < end && list_of_draw(pass->direct_draws->items[next].key) <= list; next++) {
            const draw_command *draw = &pass->direct_draws->items[next];
            if (list_of_draw(draw->key) == list)
                record_direct(batch, draw);
        }
    }
    vk->CmdEndRendering(batch->commands);
    return CULET_OK;
}

VkCullModeFlags culled_faces(const cull_job *job, uint32_t pipeline)
{
    static const VkCullModeFlags by_sides[SIDES_COUNT] = {
        [SIDES_FRONT] = VK_CULL_MODE_BACK_BIT,
        [SIDES_MIRRORED] = VK_CULL_MODE_FRONT_BIT,
        [SIDES_BOTH] = VK_CULL_MODE_NONE,
    };
    bool has_sides = !is_lines_or_points(pipeline) && !job->record.options.is_two_sided;
    return by_sides[has_sides ? pipeline % SIDES_COUNT : SIDES_BOTH];
}

draw_list use_bin_draws(frame *f, const cull_job *job, uint32_t phase, uint32_t list)
{
    const bin_layout *bins = &f->work.bins;
    size_t count =
        offsetof(cull_counters, draws) + ((size_t)phase * LIST_COUNT + list) * sizeof(uint32_t);
    if (culls_clusters(job) && is_clustered(list)) // whole meshes only as a fallback
        count = cluster_counters_offset(phase) + offsetof(cluster_counters, whole_draws) +
                (list - LIST_CLUSTERED) * sizeof(uint32_t);
    return use_draw_list(f, WORK_COMMANDS, phase * bins->command_count + bins->first_command[list],
                         f->scene->bins.draw_room[list], count);
}

// How one list is drawn.
typedef struct list_style {
    gpu_pipeline_desc whole, generated;
    bool culls_itself; // its faces
} list_style;

typedef list_style (*style_fn)(const frame *f, uint32_t list);

#define SEEN .color_formats = {VISIBILITY_FORMAT}

static bool is_guarded(const frame *f, uint32_t paged_list)
{
    return f->gpu->info.kind == CULET_DEVICE_SOFTWARE || f->clips ||
           is_masked(pipeline_of_list(paged_list));
}

// See raster.slang and limited_clusters.slang for why a software rasterizer needs other shaders.
static list_style visibility_style(const frame *f, uint32_t list)
{
    if (is_paged_list(list) && is_guarded(f, list))
        return (list_style){DRAW(paged, place_guarded_vertex, write_guarded_visibility, SEEN,
                                 .pulls_vertices = true),
                            .culls_itself = true};
    if (is_paged_list(list))
        return (list_style){
            .whole = DRAW(paged, place_vertex, write_visibility, SEEN, .pulls_vertices = true)};
    uint32_t pipeline = pipeline_of_list(list);
    list_style style = {
        DRAW(raster, place_vertex, write_visibility, SEEN),
        DRAW(raster, place_generated_vertex, write_generated_visibility, SEEN,
             .pulls_vertices = true),
        .culls_itself = false,
    };
    bool is_software = f->gpu->info.kind == CULET_DEVICE_SOFTWARE;
    if (pipeline == PIPELINE_POINTS)
        style.whole =
            DRAW(masked, place_point, write_masked_visibility, SEEN, .topology = CULET_POINTS);
    else if (pipeline == PIPELINE_LINES)
        style.whole = DRAW(masked, place_masked_vertex, write_masked_visibility, SEEN,
                           .topology = CULET_LINES);
    else if (is_masked(pipeline))
        style.whole = DRAW(masked, place_masked_vertex, write_masked_visibility, SEEN);
    else if (is_software && is_clustered(list))
        style = (list_style){
            DRAW(limited_clusters, place_whole_vertex, write_whole_visibility, SEEN),
            DRAW(limited_clusters, place_generated_vertex, write_generated_visibility, SEEN,
                 .pulls_vertices = true),
            .culls_itself = true,
        };
    else if (is_software)
        style.whole = DRAW(raster, place_limited_vertex, write_limited_visibility, SEEN);
    return style;
}

static list_style caster_style(const frame *f, uint32_t list)
{
    if (is_paged_list(list) && is_guarded(f, list))
        return (list_style){DRAW(paged, place_guarded_vertex, guard_caster, .pulls_vertices = true),
                            .culls_itself = true};
    if (is_paged_list(list))
        return (list_style){.whole = {.code = &shader_paged,
                                      .vertex = "place_caster_vertex",
                                      .pulls_vertices = true}};
    if (is_masked(pipeline_of_list(list)))
        return (list_style){
            .whole = DRAW(masked, place_masked_vertex, cut_caster, .topology = CULET_TRIANGLES)};
    if (f->clips)
        return (list_style){
            .whole = DRAW(raster, place_vertex, clip_caster, .topology = CULET_TRIANGLES)};
    return (list_style){.whole = {.code = &shader_raster, .vertex = "place_caster_vertex"}};
}

static shader_call use_generated(frame *f, raster_pass *pass, uint32_t list,
                                 gpu_pipeline_desc pipeline, raster_args args)
{
    uint64_t draw = pass->cluster_counters + generated_offset(list - LIST_CLUSTERED);
    pass->generated_indices = f->work.buffers[WORK_GENERATED]->buffer;
    use_work(f, WORK_GENERATED, USE_INDICES);
    use_work(f, WORK_ORIGINS, USE_FRAGMENT_READ);
    graph_use_indirect(&f->graph, f->work.buffers[WORK_COUNTERS],
                       draw + offsetof(generated_draw, command), 1, 0,
                       sizeof(VkDrawIndexedIndirectCommand));
    args.generated = use_work(f, WORK_COUNTERS, USE_FRAGMENT_READ) + draw;
    args.kept = use_work(f, WORK_KEPT_CLUSTERS, USE_VERTEX_READ);
    return CALL(f, specialized(f, pipeline), args);
}

// One pipeline draws both the listed clusters and the whole meshes that stand in for them.
static uint32_t use_paged(frame *f, const cull_job *job, raster_pass *pass, uint32_t list,
                          gpu_pipeline_desc pipeline, raster_args own)
{
    gpu_resource *const *buffers = f->work.buffers;
    uint64_t draw = pass->page_counters + listed_offset(list);
    paged_raster_args args = {own.source, own.view, buffers[WORK_COUNTERS]->address + draw,
                              .listed = buffers[WORK_LISTED_CLUSTERS]->address};
    pass->calls[list] = CALL(f, pipeline, args);
    pass->lists[list].has_no_indices = true;
    if (!f->work.pages_may_overflow)
        pass->lists[list].room = 0;
    if (!walks_pages(f, job))
        return 0;
    pass->counters = buffers[WORK_COUNTERS]->buffer;
    use_work(f, WORK_COUNTERS, USE_VERTEX_READ);
    use_work(f, WORK_LISTED_CLUSTERS, USE_VERTEX_READ);
    graph_use_indirect(&f->graph, f->work.buffers[WORK_COUNTERS], draw, 1, 0,
                       sizeof(VkDrawIndirectCommand));
    args.is_listed = true;
    pass->listed_calls[list - LIST_PAGED] = CALL(f, pipeline, args);
    return 1;
}

// Draws the lists from `first` up to `end`, and returns how many indirect calls that takes.
static uint32_t add_lists(frame *f, const cull_job *job, uint32_t phase, drawing targets,
                          style_fn style_of, uint32_t first, uint32_t end)
{
    bool is_indirect = culls_on_gpu(job->mode);
    raster_pass pass = {
        .drawing = targets,
        .direct_draws = &f->direct_draws,
        .first_direct_draw = job->first_direct_draw,
        .direct_draw_count = job->direct_draw_count,
        .cluster_counters = cluster_counters_offset(phase),
        .page_counters = page_counters_offset(phase),
    };
    raster_args args = {.source = use_draw_source(f, WORK_IDS, WORK_COMMANDS, is_indirect),
                        .view = view_of_job(f, job)};
    uint32_t calls = 0;
    for (uint32_t list = first; job->record.subset != 0 && list < end; list++) {
        if (f->scene->bins.draw_room[list] == 0)
            continue;
        list_style style = style_of(f, list);
        pass.culled[list] =
            style.culls_itself ? VK_CULL_MODE_NONE : culled_faces(job, pipeline_of_list(list));
        if (is_indirect)
            pass.lists[list] = use_bin_draws(f, job, phase, list);
        if (is_paged_list(list))
            calls += use_paged(f, job, &pass, list, specialized(f, style.whole), args);
        else
            pass.calls[list] = CALL(f, specialized(f, style.whole), args);
        calls += draw_calls_of(&pass.lists[list]);
        if (culls_clusters(job) && is_clustered(list)) {
            pass.generated_calls[list - LIST_CLUSTERED] =
                use_generated(f, &pass, list, style.generated, args);
            calls++;
        }
    }
    graph_add_pass(&f->graph, phase == PHASE_MAIN ? "main_raster" : "post_raster", record_raster,
                   &pass, sizeof pass);
    return calls;
}

enum { FIRST_LINE_LIST = LIST_MASKED + SIDES_COUNT };

// A visibility buffer is read only where there is depth, so it need not be cleared.
static drawing use_fresh_targets(frame *f, const cull_job *job, gpu_resource *depth,
                                 gpu_resource *visibility)
{
    drawing d = drawing_of_meshes(f, &job->record);
    use_depth(f, &d, depth, 0, USE_DEPTH_WRITE);
    use_color(f, &d, visibility, USE_COLOR_WRITE);
    d.colors[0].loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
    return d;
}

static drawing use_post_targets(frame *f, const cull_job *job, gpu_resource *depth,
                                gpu_resource *visibility)
{
    bool is_empty = visibility->states[0].has_contents; // as merging leaves it
    drawing d = drawing_of_meshes(f, &job->record);
    use_depth(f, &d, depth, 0, USE_DEPTH_UPDATE);
    use_color(f, &d, visibility, is_empty ? USE_COLOR_UPDATE : USE_COLOR_WRITE);
    d.colors[0].clearValue.color.uint32[0] = (uint32_t)ENTRY_NOTHING;
    return d;
}

static uint32_t draw_visibility(frame *f, const rasterizer *self, const cull_job *job,
                                uint32_t phase)
{
    const view_targets *targets = self->targets;
    gpu_resource *visibility = targets->visibility[phase];
    drawing d = phase == PHASE_MAIN ? use_fresh_targets(f, job, self->depth, visibility)
                                    : use_post_targets(f, job, self->depth, visibility);
    uint32_t calls = add_lists(f, job, phase, d, visibility_style, 0, FIRST_LINE_LIST);
    if (self->draws_lines) {
        d = use_fresh_targets(f, job, targets->line_depth[phase], targets->line_visibility[phase]);
        calls += add_lists(f, job, phase, d, visibility_style, FIRST_LINE_LIST, LIST_COUNT);
    }
    return calls + (uint32_t)job->direct_draw_count;
}

static uint32_t draw_casters(frame *f, const rasterizer *self, const cull_job *job, uint32_t phase)
{
    drawing d = drawing_of_meshes(f, &job->record);
    use_depth(f, &d, self->depth, self->layer, USE_DEPTH_WRITE);
    d.area = self->area;
    return add_lists(f, job, phase, d, caster_style, 0, FIRST_LINE_LIST);
}

rasterizer visibility_rasterizer(const view_targets *targets, bool draws_lines)
{
    return (rasterizer){
        .draw = draw_visibility,
        .add_hzb = add_hzb,
        .merge = merge_visibility,
        .takes_triangles = true,
        .depth = depth_of(targets),
        .targets = targets,
        .draws_lines = draws_lines,
    };
}

rasterizer shadow_rasterizer(gpu_resource *maps, uint32_t layer, culet_rect area)
{
    return (rasterizer){.draw = draw_casters, .depth = maps, .layer = layer, .area = area};
}
