#include "renderer/plan.h"

#include "gpu/texture_set.h"
#include "renderer/paging.h"
#include "renderer/renderer.h"
#include "renderer/sampling.h"
#include "renderer/shadows.h"
#include "shade/shade.h"
#include "upload/upload.h"
#include "view/sampler.h"
#include "view/temporal.h"

// With no history, a batch draws first what spans this share of its pictures.
enum { OCCLUDERS_ACROSS = 8 };

void plan_choose_world(const scene *s, uint32_t world, job_record *record)
{
    record->options.world = world;
    record->groups = worlds_span(s, WORLD_GROUPS, world);
    record->candidates = worlds_instances_seen(s, world);
}

cull_job *plan_add_set(frame_plan *plan, const view_plan *v, cull_job job, rasterizer raster)
{
    job_plan *set = &ARRAY_NEXT(&plan->jobs);
    *set = (job_plan){job, raster, (uint32_t)(v - plan->views.items),
                      .first_lighting = v->first_lighting};
    set->job.record_offset = plan->records.count * sizeof(job_record);
    plan_add_job(plan, &job.record);
    return &set->job;
}

void plan_add_job(frame_plan *plan, const job_record *record)
{
    ARRAY_NEXT(&plan->records) = *record;
    cull_job *set = &plan->jobs.items[plan->jobs.count - 1].job;
    set->count++;
    set->candidates += record->candidates;
}

static bool needs_extent(const scene *s, const view *v)
{
    return !v->drawer.draw && has_shadows(s, &v->settings);
}

static culet_result update_extents(scene *s, const view_order *orders, size_t count)
{
    extent_update(s, orders->arrays != NULL); // a batch's pictures owe nothing to earlier frames
    for (const view_order *order = orders; order < orders + count; order++)
        for (uint32_t i = 0; needs_extent(s, order->view) && i < order->count; i++) {
            const camera *c = order->cameras ? &order->cameras[i] : &order->view->settings.camera;
            TRY(extent_update_world(s, c->world));
        }
    return CULET_OK;
}

static culet_result seal_scene(culet_renderer *r, const view_order *orders, size_t count)
{
    bool reads_transforms = false;
    bool has_any_shadows = false;
    bool needs_solids = false;
    for (size_t i = 0; i < count; i++) {
        const view *v = orders[i].view;
        reads_transforms |=
            !culls_on_gpu(v->settings.mode) || orders[i].reports->captures_next ||
            paging_searches(&r->scene, &v->settings) ||
            (orders[i].reports->watched.count > 0 && options_clip(&v->settings.draw));
        has_any_shadows |= needs_extent(&r->scene, v);
        needs_solids |= options_cap(&v->settings.draw);
    }
    if (needs_solids)
        TRY(solids_list(&r->scene));
    if (reads_transforms)
        move_sets_sync(&r->scene);
    TRY(scene_seal(&r->scene));
    TRY(streaming_advance(&r->scene));
    return has_any_shadows ? update_extents(&r->scene, orders, count) : CULET_OK;
}

static bool lists_runs(const gpu_device *gpu, const view *v)
{
    return gpu->info.raster == CULET_RASTER_COMPUTE && !v->drawer.draw;
}

static bool draws_lines(const scene *s, const view_settings *settings)
{
    return !settings->no_scene && has_solid_lines(&s->bins);
}

static culet_result check_drawer(const scene *s, const view_plan *v)
{
    const view_settings *settings = &v->view->settings;
    const char *fault = NULL;
    if (settings->camera.is_panorama)
        fault = "cannot be a panorama";
    else if (!culls_on_gpu(settings->mode) || reports_are_kept(v->reports))
        fault = "must cull on the GPU and can have no diagnostics";
    else if (options_clip(&settings->draw) || settings->draw.solid_glass || settings->outputs)
        fault = "can have no clip_planes, solid_glass or outputs";
    else if (has_streaming(s))
        fault = "cannot draw meshes that stream";
    return fault ? FAIL(s->ctx, CULET_ERROR_ARGUMENT, "view \"%s\" has a drawer, so it %s",
                        v->view->label, fault)
                 : CULET_OK;
}

static uint32_t needs_of(const scene *s, const view_plan *v)
{
    const view_settings *settings = &v->view->settings;
    bool has_hzb = settings->mode == CULET_MODE_OCCLUSION || v->reports->paint == CULET_PAINT_HZB;
    uint32_t hzb = has_hzb ? NEEDS_HZB : 0;
    if (v->view->drawer.draw)
        return hzb;
    uint32_t needs = NEEDS_SHADING | settings->outputs * NEEDS_OUTPUT;
    bool has_history = settings->look.temporal && v->has_sampler && !settings->is_face;
    if (has_history)
        needs |= NEEDS_HISTORY;
    if (v->is_sampler && !settings->is_face)
        needs |= settings->look.temporal ? NEEDS_TRACKS : NEEDS_MEANS;
    if (settings->camera.is_panorama)
        return needs | NEEDS_COMPUTE;
    if (lists_runs(s->gpu, v->view))
        return needs | hzb | NEEDS_COMPUTE;
    return needs | hzb | (has_hzb ? NEEDS_POST : 0) | (draws_lines(s, settings) ? NEEDS_LINES : 0) |
           (has_caps(s, settings) || settings->draw.solid_glass || has_history ? NEEDS_CAP_DEPTH
                                                                               : 0);
}

static culet_result prepare_targets(const scene *s, const view_plan *v, picture_grid grid)
{
    return targets_prepare(s->gpu, &v->view->targets, v->view->label, grid, needs_of(s, v));
}

static rasterizer choose_rasterizer(const scene *s, const view *v)
{
    return v->drawer.draw ? host_rasterizer(&v->targets, v->drawer)
           : lists_runs(s->gpu, v)
               ? compute_rasterizer(&v->targets)
               : visibility_rasterizer(&v->targets, draws_lines(s, &v->settings));
}

// 0 unless it culls clusters for the hardware.
static uint64_t clustered_pixels(const cull_job *job, const rasterizer *raster)
{
    return job->hzb && raster->takes_triangles ? grid_pixels(raster->targets->grid) : 0;
}

// All but its camera and its levels.
static cull_job describe_job(const scene *s, view_plan *v, const rasterizer *raster)
{
    const view *source = v->view;
    const view_settings *settings = &source->settings;
    uint2 size = source->targets.grid.size;
    bool is_compute = lists_runs(s->gpu, source);
    cull_job job = {.mode = settings->mode, .fills_bins = !is_compute};
    if (job.mode == CULET_MODE_OCCLUSION) {
        v->history_reset = view_history_reset(source);
        job.hzb = source->targets.hzb;
        job.has_history = !v->history_reset;
    }
    job.record = (job_record){
        .previous_camera = source->history.projection,
        .history_frame = (uint32_t)source->history.frame,
        .fate_without_history = v->history_reset ? FATE_HISTORY_INVALID : FATE_MAIN_VISIBLE,
        .hzb_mips = job.hzb ? job.hzb->mips : 0,
        .subset = settings->no_scene ? 0 : SUBSET_ALL,
        .keeps_seams = raster->needs_seams,
        .cluster_room = workspace_cluster_room(s, clustered_pixels(&job, raster)),
        .lists_runs = is_compute,
        .lists_clusters = is_compute && job.hzb,
        .last_pixel = {size.x - 1, size.y - 1},
    };
    if (v->arrays && is_compute && job.hzb)
        job.record.least_occluder = divide_up(MAX(size.x, size.y), OCCLUDERS_ACROSS);
    return job;
}

static void aim_job(const scene *s, const view_settings *settings, lod_hysteresis *hysteresis,
                    job_record *record)
{
    const view_volume volume = view_volume_of(settings);
    record->camera = projection_of(&volume, subpixel_bits(s->gpu));
    record->options = options_for_picture(&settings->draw, &settings->look, &record->camera);
    record->options.footprint = 1;
    record->lod = hysteresis_follow(hysteresis, &volume, settings->lod_pixels);
    plan_choose_world(s, settings->camera.world, record);
}

static void aim_earlier(const scene *s, const view_order *order, uint32_t index, job_record *record)
{
    if (!order->earlier)
        return;
    view_settings then = order->view->settings;
    then.camera = order->earlier[index];
    record->previous_camera = view_projection(s->gpu, &then);
}

static culet_result plan_picture(culet_renderer *r, view_plan *v, cull_job job, rasterizer raster)
{
    frame_plan *plan = &r->plan;
    const view *source = v->view;
    v->next.hysteresis.placed &= !source->is_cut;
    aim_job(&r->scene, &source->settings, &v->next.hysteresis, &job.record);
    v->next.projection = job.record.camera;
    TRY(reports_plan_fates(r, v, &job));
    ARRAY_NEXT(&plan->lightings) = describe_lighting(&r->scene, &source->settings);
    if (is_lit(v) && !source->drawer.draw)
        TRY(plan_shadows(&r->scene, plan, v, &job.record.lod));
    v->job = plan_add_set(plan, v, job, raster);
    return CULET_OK;
}

// Each is as the first picture of a view, and all are one set.
static culet_result plan_pictures(culet_renderer *r, view_plan *v, const view_order *order,
                                  cull_job job, rasterizer raster)
{
    frame_plan *plan = &r->plan;
    view_settings settings = v->view->settings;
    picture_grid *grid = &v->view->targets.grid;
    grid->count = order->count;
    for (uint32_t i = 0; i < order->count; i++) {
        settings.camera = order->cameras[i];
        ARRAY_NEXT(&plan->lightings) = describe_lighting(&r->scene, &settings);
    }
    if (is_lit(v))
        TRY(plan_shared_shadows(&r->scene, plan, v, order->cameras, order->count));

    for (uint32_t i = 0; i < order->count; i++) {
        settings.camera = order->cameras[i];
        v->next.hysteresis.placed = false;
        aim_job(&r->scene, &settings, &v->next.hysteresis, &job.record);
        aim_earlier(&r->scene, order, i, &job.record);
        job.record.layer = i;
        job.record.origin =
            (uint2){i % grid->columns * grid->cell.x, i / grid->columns * grid->cell.y};
        if (i == 0)
            v->job = plan_add_set(plan, v, job, raster);
        else
            plan_add_job(plan, &job.record);
    }
    return CULET_OK;
}

static void begin_view(const culet_renderer *r, const view_order *order, uint32_t owner,
                       view_plan *v)
{
    view *source = order->view;
    const picture_arrays *arrays = order->arrays;
    *v = (view_plan){
        .view = source,
        .reports = order->reports,
        .arrays = arrays,
        .skips_color = arrays && !arrays->outputs[CULET_RGBA8] && !arrays->outputs[CULET_LINEAR],
        .next = {.frame = r->scene.frame,
                 .settings = source->settings,
                 .hysteresis = source->history.hysteresis},
        .is_counted = true,
        .owner = owner,
    };
}

static culet_result plan_drawing(culet_renderer *r, const view_order *order, view_plan *v)
{
    rasterizer raster = choose_rasterizer(&r->scene, v->view);
    v->first_lighting = r->plan.lightings.count;
    cull_job job = describe_job(&r->scene, v, &raster);
    aim_earlier(&r->scene, order, 0, &job.record);
    TRY(order->grid.count > 1 ? plan_pictures(r, v, order, job, raster)
                              : plan_picture(r, v, job, raster));
    if (!is_lit(v) || v->view->drawer.draw)
        return targets_prepare_shadows(&r->gpu, &v->view->targets, v->view->label, 0, 0);
    return prepare_lighting(&r->scene, &v->next.settings, &v->view->targets,
                            &r->plan.lightings.items[v->first_lighting]);
}

static culet_result plan_face(culet_renderer *r, view_plan *panorama, uint32_t index)
{
    view *face = &panorama->view->targets.faces[index];
    view_configure_face(&r->gpu, panorama->view, index, face);
    face->is_cut |= panorama->reports->captures_next; // as its replay will have no history
    const view_order order = {face, &panorama->reports->faces[index], .count = 1,
                              .grid = lone_picture(face->settings.width, face->settings.height)};
    view_plan *v = &ARRAY_NEXT(&r->plan.views);
    begin_view(r, &order, panorama->owner, v);
    v->skips_color = panorama->skips_color;
    v->is_sampler = panorama->is_sampler;
    v->has_sampler = panorama->has_sampler;
    v->is_counted = panorama->is_counted;
    TRY(prepare_targets(&r->scene, v, order.grid));
    TRY(plan_drawing(r, &order, v));
    panorama->history_reset = v->history_reset;
    return CULET_OK;
}

// Its own job culls and draws nothing, and only tells the last passes of its camera.
static culet_result plan_panorama(culet_renderer *r, const view_order *order, view_plan *v)
{
    view *source = v->view;
    view_targets *targets = &source->targets;
    TRY(reports_prepare_faces(&r->ctx, v));
    if (!targets->faces)
        targets->faces = memory_zeroed(&r->ctx, PANORAMA_FACES, sizeof *targets->faces);
    if (!targets->faces)
        return CULET_ERROR_MEMORY;
    v->first_face = (uint32_t)r->plan.views.count;
    for (uint32_t i = 0; i < PANORAMA_FACES; i++)
        TRY(plan_face(r, v, i));

    cull_job job = {.mode = CULET_MODE_FRUSTUM,
                    .record.previous_camera = source->history.projection};
    aim_job(&r->scene, &source->settings, &(lod_hysteresis){0}, &job.record);
    aim_earlier(&r->scene, order, 0, &job.record);
    v->next.projection = job.record.camera;
    v->job = plan_add_set(&r->plan, v, job, (rasterizer){0});
    return CULET_OK;
}

static culet_result plan_sets(culet_renderer *r, const view_order *order, view_plan *v)
{
    return v->view->settings.camera.is_panorama ? plan_panorama(r, order, v)
                                                : plan_drawing(r, order, v);
}

static culet_result plan_sampler(culet_renderer *r, view_order order, const view_plan *whole)
{
    TRY(sampler_prepare(&r->ctx, whole->view));
    TRY(reports_prepare_sampler(&r->ctx, whole->reports));
    order.view = whole->view->targets.sampler;
    order.reports = whole->reports->sampler;
    order.earlier = NULL;
    if (is_temporal(whole->view))
        order.grid =
            lone_picture(order.view->settings.viewport.width, order.view->settings.viewport.height);

    size_t first_set = r->plan.jobs.count;
    view_plan *v = &ARRAY_NEXT(&r->plan.views);
    begin_view(r, &order, whole->owner, v);
    v->is_sampler = true;
    v->is_counted = !whole->is_counted;
    TRY(prepare_targets(&r->scene, v, order.grid));
    TRY(plan_sets(r, &order, v));
    plan_samples(&r->scene, &r->plan, &order, first_set);
    return CULET_OK;
}

static bool is_at_rest(const scene *s, const view *v)
{
    const camera_record now = view_projection(s->gpu, &v->settings);
    return MAX(s->still_changed, s->moving_changed) <= v->history.frame &&
           memcmp((const unsigned char *)&now, (const unsigned char *)&v->history.projection,
                  sizeof now) == 0;
}

// Drawing the centres too costs as much again, so it is spared where nobody would notice.
static culet_result plan_temporal(culet_renderer *r, view_plan *v)
{
    const view *source = v->view;
    v->temporal_age = v->reports->captures_next ? 0 : temporal_age(source); // as in its replay
    v->next.temporal_age = temporal_next_age(v->temporal_age);
    v->is_counted = source->settings.wants_centers || source->settings.camera.is_panorama ||
                    reports_are_asked_for(v->reports) || v->temporal_age == 0 ||
                    is_at_rest(&r->scene, source);
    v->next.skipped_centers = !v->is_counted;
    return gpu_prepare_sampler(&r->gpu, &HISTORY_FILTER);
}

static culet_result plan_view(culet_renderer *r, const view_order *order, uint32_t index)
{
    view_plan *v = &r->plan.views.items[index];
    begin_view(r, order, index, v);
    if (!view_has_pixels(&order->view->settings))
        return CULET_OK;
    if (v->view->drawer.draw)
        TRY(check_drawer(&r->scene, v));
    v->has_sampler = needs_sampler(v->view) && !v->skips_color;
    TRY(prepare_targets(&r->scene, v, order->grid));
    if (is_temporal(v->view))
        TRY(plan_temporal(r, v));
    if (v->has_sampler)
        TRY(plan_sampler(r, *order, v));
    return plan_sets(r, order, v);
}

static work_demand demand_of(const frame_plan *plan)
{
    work_demand most = {0};
    for (size_t i = 0; i < plan->jobs.count; i++) {
        const cull_job *job = &plan->jobs.items[i].job;
        float2 size = job->record.camera.size;
        uint64_t pixels =
            job->record.lists_runs ? (uint64_t)size.x * (uint64_t)size.y * job->count : 0;
        most.caps |= job->record.options.plane_count > 0;
        most.jobs = MAX(most.jobs, job->count);
        most.fills_bins |= job->fills_bins;
        most.clustered_pixels =
            MAX(most.clustered_pixels, clustered_pixels(job, &plan->jobs.items[i].raster));
        most.drawn_pixels = MAX(most.drawn_pixels, pixels);
        most.lists_runs_on_cpu |= job->record.lists_runs && !culls_on_gpu(job->mode);
        most.lists_clusters |= plan->jobs.items[i].raster.draw && !job->record.lists_runs;
        if (!job->record.is_shadow_map) {
            most.pictures = MAX(most.pictures, job->count);
            most.keyed_pixels = MAX(most.keyed_pixels, pixels);
        }
    }
    return most;
}

static culet_result append_constants(frame *f, frame_plan *plan)
{
    uint64_t records;
    TRY(constants_begin(f));
    TRY(constants_append(f, plan->records.items, plan->records.count * sizeof(job_record),
                         &records));
    for (size_t i = 0; i < plan->jobs.count; i++)
        plan->jobs.items[i].job.record_offset += records;
    uint64_t shadows;
    TRY(constants_append(f, plan->lamp_shadows.items,
                         plan->lamp_shadows.count * sizeof(lamp_shadow), &shadows));
    for (size_t i = 0; i < plan->lightings.count; i++)
        plan->lightings.items[i].lamps.first_shadow += (uint32_t)(shadows / sizeof(uint32_t));
    return constants_append(f, plan->lightings.items,
                            plan->lightings.count * sizeof(lighting_record),
                            &plan->lightings_offset);
}

// Nothing may move while the plan is made, as its parts point to each other.
static culet_result reserve_plan(culet_renderer *r, const view_order *orders, size_t count)
{
    frame_plan *plan = &r->plan;
    size_t views = 0, sets = 0, jobs = 0, lightings = 0;
    for (const view_order *order = orders; order < orders + count; order++) {
        const view *v = order->view;
        size_t maps = 2 * MAX_CASCADES + most_lamp_maps(&r->scene, &v->settings);
        size_t faces = v->settings.camera.is_panorama ? PANORAMA_FACES : 0;
        size_t drawings = 1 + (needs_sampler(v) ? MAX(v->settings.look.samples, 1) : 0);
        views += (1 + faces) * MIN(drawings, 2);
        sets += (1 + faces) * (maps + drawings);
        jobs += (order->count + faces) * (maps + drawings);
        lightings += (order->count + faces) * drawings;
    }
    plan->jobs.count = plan->records.count = plan->lightings.count = plan->lamp_shadows.count = 0;
    TRY(ARRAY_RESERVE(&r->ctx, &plan->views, views));
    TRY(ARRAY_RESERVE(&r->ctx, &plan->jobs, sets));
    TRY(ARRAY_RESERVE(&r->ctx, &plan->records, jobs));
    return ARRAY_RESERVE(&r->ctx, &plan->lightings, lightings);
}

culet_result plan_frame(culet_renderer *r, const view_order *orders, size_t count)
{
    frame_plan *plan = &r->plan;
    TRY(seal_scene(r, orders, count));
    TRY(reserve_plan(r, orders, count));
    plan->views.count = count;
    for (uint32_t i = 0; i < count; i++)
        TRY(plan_view(r, &orders[i], i));
    TRY(paging_plan(r, orders, queries_of(r, r->scene.frame)));

    work_demand demand = demand_of(plan);
    TRY(workspace_fit(&r->frame.work, &r->scene, &demand));
    return append_constants(&r->frame, plan);
}

void plan_free(context *ctx, frame_plan *plan)
{
    ARRAY_FREE(ctx, &plan->views);
    ARRAY_FREE(ctx, &plan->jobs);
    ARRAY_FREE(ctx, &plan->records);
    ARRAY_FREE(ctx, &plan->lightings);
    ARRAY_FREE(ctx, &plan->lamp_shadows);
}
