// One frame.
#include "renderer/renderer.h"

#include "base/clock.h"
#include "cull/cull.h"
#include "renderer/paging.h"
#include "resolve/resolve.h"
#include "shade/motion.h"
#include "shade/shade.h"
#include "upload/upload.h"

// From the instances that a phase has let through to what its rasterizer takes.
static void add_lists(frame *f, const cull_job *job, uint32_t phase)
{
    if (job->fills_bins && culls_on_gpu(job->mode))
        add_bins(f, job, phase);
    if (culls_clusters(job)) {
        add_cluster_cull(f, job, phase);
        add_triangle_cull(f, job, phase);
    }
    add_split(f, job, phase);
    add_page_cull(f, job, phase);
}

// From light, depth and visibility to the view's outputs.
static culet_result add_outputs(frame *f, view_plan *v, pictures_args pictures)
{
    const view_targets *targets = &v->view->targets;
    const view_settings *settings = &v->next.settings;
    for (culet_output output = CULET_NORMALS; output_desc_of(output); output++)
        if (output != CULET_MOTION && (settings->outputs >> output & 1))
            add_surface_output(f, targets, pictures, output);
    if (settings->outputs & 1 << CULET_MOTION)
        add_motion(f, v->view, pictures);
    if (settings->look.temporal) {
        add_tracks(f, v->view, pictures, v->temporal_age);
        add_temporal(f, v->view, pictures.first.view, v->temporal_age);
    } else if (v->has_sampler) {
        add_resolve_means(f, targets);
    } else if (!v->skips_color) {
        add_resolve(f, targets, &settings->look);
    }
    if (needs_motion(settings))
        TRY(add_keep_scene(f, v->view, &v->next.kept));
    v->draw_calls += add_canvases(f, targets, settings);
    if (v->arrays)
        add_pack(f, targets, pictures, v->arrays);
    return CULET_OK;
}

// From the keys or the depth and visibility of a set to its light and IDs.
static void add_surfaces(frame *f, const job_plan *set, view_plan *v, pictures_args pictures)
{
    const cull_job *job = &set->job;
    const view_targets *targets = &v->view->targets;
    const view_settings *settings = &v->next.settings;
    bool has_glass = f->scene->bins.blended > 0 && !settings->no_scene;
    if (v->view->drawer.draw) { // the host has shaded as it drew
        v->light_draw_calls = has_glass ? add_host_blend(f, &set->raster, job) : 0;
        return;
    }
    if (has_glass && (!v->skips_color || settings->draw.solid_glass))
        add_blend_bounds(f, job);

    if (has_caps(f->scene, settings))
        add_caps(f, targets, job);
    f->lighting = 0;
    if (is_lit(v))
        v->light_draw_calls = add_light(f, settings, targets, pictures);
    else if (settings->is_face) // whose light is gathered with the rest
        add_shade(f, targets, pictures);
    bool has_solid_glass = has_glass && settings->draw.solid_glass;
    if (has_solid_glass)
        v->draw_calls += add_solid_glass(f, targets, pictures);
    if (!settings->is_face && (has_solid_glass || !is_lit(v)))
        add_surface_output(f, targets, pictures, CULET_IDS);
}

// Its faces have been drawn and shaded.
static void add_panorama(frame *f, const frame_plan *plan, const job_plan *set,
                         pictures_args pictures)
{
    const view_plan *v = &plan->views.items[set->view];
    gather_args args = {.view = pictures.first.view, .offset = set->offset};
    for (args.face = 0; args.face < PANORAMA_FACES; args.face++) {
        args.face_camera = view_of_job(f, plan->views.items[v->first_face + args.face].job).camera;
        add_panorama_face(f, &v->view->targets, args);
    }
    if (is_lit(v) && v->next.settings.look.edges)
        add_edges(f, &v->view->targets, pictures);
}

static culet_result add_finish(frame *f, frame_plan *plan, const job_plan *set)
{
    view_plan *v = &plan->views.items[set->view];
    const view_targets *targets = &v->view->targets;
    const culet_look *look = &v->next.settings.look;
    uint64_t lighting = plan->lightings_offset + set->first_lighting * sizeof(lighting_record);
    const pictures_args pictures = {{view_of_job(f, &set->job), constant_address(f, lighting)},
                                    targets->grid,
                                    .camera_stride = sizeof(job_record) / sizeof(uint32_t)};
    if (f->is_panorama)
        add_panorama(f, plan, set, pictures);
    else if (v->next.skipped_centers)
        add_nearest_samples(f, v->view, v->temporal_age);
    else
        add_surfaces(f, set, v, pictures);
    if (v->next.settings.is_face || v->view->drawer.draw)
        return CULET_OK;

    if (is_lit(v) && f->scene->instances.selected > 0)
        add_selection(f, targets, look);
    if (!v->is_sampler)
        return add_outputs(f, v, pictures);
    if (!look->temporal)
        add_to_means(f, targets, look, set->sample);
    return CULET_OK;
}

// The picture is exact because MainCull only guesses, and PostCull rejects only what lies behind
// surfaces that MainRaster has really drawn in this frame.
static culet_result add_drawing(frame *f, job_plan *set, uint32_t *draw_calls)
{
    cull_job *job = &set->job;
    const rasterizer *raster = &set->raster;

    // 2. Init
    add_init(f, job);

    // 3. MainCull
    if (culls_on_gpu(job->mode))
        add_main_cull(f, job);
    else
        TRY(add_cpu_cull(f, job));
    add_lists(f, job, PHASE_MAIN);

    // 4. MainRaster
    *draw_calls = raster->draw(f, raster, job, PHASE_MAIN);

    // 5. BuildHZB, which is also the next frame's history
    if (job->hzb) {
        raster->add_hzb(f, raster->targets);
        graph_export(&f->graph, job->hzb, USE_COMPUTE_SAMPLE);
    }

    if (has_post(job)) { // else nothing was deferred
        // 6. PostCull
        add_post_cull(f, job);
        add_lists(f, job, PHASE_POST);

        // 7. PostRaster
        *draw_calls += raster->draw(f, raster, job, PHASE_POST);
    }
    if (raster->merge)
        raster->merge(f, raster, job);
    return CULET_OK;
}

static culet_result add_frame(frame *f, frame_plan *plan, frame_queries *queries, double *upload_ms)
{
    // 1. Upload
    int64_t mark = clock_ns();
    TRY(add_upload(f));
    paging_begin(f, queries);
    *upload_ms = clock_lap_ms(&mark);

    // Each view's shadow maps that have changed, its samples, and then the view itself.
    for (job_plan *set = plan->jobs.items; set < plan->jobs.items + plan->jobs.count; set++) {
        view_plan *v = &plan->views.items[set->view];
        f->graph.owner = v->owner + 1;
        f->clips = set->job.record.options.plane_count > 0;
        f->is_panorama = v->next.settings.camera.is_panorama;
        if (set->job.record.is_shadow_map) {
            f->graph.pass_name = "shadows";
            TRY(add_drawing(f, set, &(uint32_t){0}));
            continue;
        }
        f->graph.pass_name = v->is_sampler && !v->is_counted ? "samples" : NULL;
        v->job = &set->job;
        TRY(reports_before_view(f, v));
        if (!f->is_panorama && !v->next.skipped_centers)
            TRY(add_drawing(f, set, &v->draw_calls));

        // 8. Finish
        TRY(add_finish(f, plan, set));
        TRY(reports_after_view(f, v));
        if (!f->is_panorama && v->is_counted)
            TRY(queries_add_counters(f, queries, set->view));
    }
    return CULET_OK;
}

static void commit_view(frame *f, const view_plan *v)
{
    reports_commit(f, v);
    targets_keep_outputs(f->gpu, &v->view->targets, v->next.settings.outputs);
    targets_keep_scene(f->gpu, &v->view->targets, needs_motion(&v->next.settings));
    if (!v->next.settings.camera.is_panorama)
        targets_retire_faces(f->gpu, &v->view->targets);
    if (!v->has_sampler)
        targets_retire_sampler(f->gpu, &v->view->targets);
    v->view->history = v->next;
    v->view->is_cut = false;
}

culet_result renderer_render(culet_renderer *r, const view_order *orders, size_t count,
                             const culet_view *handles, culet_batch batch)
{
    frame *f = &r->frame;
    frame_queries *queries = queries_of(r, r->scene.frame);
    TRY(queries_collect(r, queries, CULET_WAIT));
    culet_stats shared = {.frame = r->scene.frame};
    int64_t mark = clock_ns();
    TRY(frame_begin(f));
    TRY(plan_frame(r, orders, count));
    TRY(queries_begin(r, queries, handles, batch));
    shared.pages = paging_counts(&r->scene);
    shared.seal_ms = clock_lap_ms(&mark);

    if (r->gpu.checks_memory)
        add_canaries(f);
    TRY(add_frame(f, &r->plan, queries, &shared.upload_ms));
    for (size_t i = 0; i < count; i++)
        if (!r->plan.views.items[i].job) // a view without pixels may still be captured
            TRY(reports_before_view(f, &r->plan.views.items[i]));
    TRY(queries_finish(r, queries));
    TRY(graph_plan(&f->graph));
    for (size_t i = 0; i < count; i++)
        TRY(reports_list_transitions(f, &r->plan.views.items[i]));
    TRY(frame_submit(f, queries->timestamps));
    scene_commit(&r->scene);
    for (size_t i = 0; i < r->plan.views.count; i++)
        commit_view(f, &r->plan.views.items[i]);
    shared.submit_ms = fmax(clock_lap_ms(&mark) - shared.upload_ms, 0);
    queries_submitted(r, queries, shared);
    return CULET_OK;
}

// A resized view's targets, or those of one that becomes a panorama or ceases to be one, hold its
// latest picture, which a frame that fails must not take away.
static view_targets set_aside_if_resized(view *v)
{
    const gpu_resource *depth = depth_of(&v->targets);
    const culet_rect *area = &v->settings.viewport;
    if (!depth || (depth->width == area->width && depth->height == area->height &&
                   v->settings.camera.is_panorama == v->history.settings.camera.is_panorama))
        return (view_targets){0};
    view_targets old = v->targets;
    v->targets = (view_targets){0};
    return old;
}

static void settle_targets(gpu_device *gpu, view *v, view_targets *old, bool has_failed)
{
    if (has_failed && depth_of(old)) {
        targets_retire(gpu, &v->targets);
        v->targets = *old;
    } else {
        targets_retire(gpu, old);
    }
}

culet_result culet_render(culet_renderer *r, const culet_view *views, size_t count)
{
    REQUIRE(r, "views", !count || views);
    const view *found[CULET_MAX_VIEWS];
    TRY(renderer_list_views(r, views, count, found));

    view_targets old[CULET_MAX_VIEWS];
    view_order orders[CULET_MAX_VIEWS];
    for (size_t i = 0; i < count; i++) {
        view *v = &r->views.items[views[i].slot];
        old[i] = set_aside_if_resized(v);
        orders[i] = (view_order){
            v, &r->reports.items[views[i].slot], .count = 1,
            .grid = lone_picture(v->settings.viewport.width, v->settings.viewport.height)};
    }
    culet_result result = renderer_render(r, orders, count, views, (culet_batch){0});
    for (size_t i = 0; i < count; i++)
        settle_targets(&r->gpu, &r->views.items[views[i].slot], &old[i], result != CULET_OK);
    return result;
}
