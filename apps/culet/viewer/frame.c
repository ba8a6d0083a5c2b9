// One frame: advances the scene, and draws and presents the panes that are out of date.
#include "failure.h"
#include "viewer.h"

#include <math.h>

enum { FONT_PIXELS = 13, LEAST_FONT_PIXELS = 9, COARSEST_SCREENSHOT_PIXELS = 64 };

// The font shrinks in a window of fewer ems than these.
static const float least_ems[2] = {44, 26};

static culet_result checked(viewer *v, culet_result result)
{
    return renderer_result(result, v->window.renderer, v->error);
}

culet_result viewer_create_panes(viewer *v)
{
    culet_renderer *renderer = v->window.renderer;
    for (viewer_pane *pane = v->shown.panes; pane < v->shown.panes + PANE_COUNT; pane++) {
        pane->view = culet_view_create(renderer, &pane->desc);
        pane->canvas = culet_canvas_create(renderer);
        if (CULET_IS_NULL(pane->view) || CULET_IS_NULL(pane->canvas))
            return fail_in_renderer(v->error, renderer);
    }
    viewer_redraw(v);
    return CULET_OK;
}

void shown_scene_destroy(shown_scene *shown)
{
    culet_font_destroy(shown->font);
    tree_free(&shown->tree);
    marks_free(&shown->marks);
    scene_close(shown->scene);
    SDL_free(shown->name);
    SDL_zerop(shown);
}

// Culling goes by the frame before, so where it is on show, a second frame lets it settle.
void viewer_redraw(viewer *v)
{
    const viewer_settings *settings = &v->settings;
    bool shows_culling =
        settings->shows_culling || settings->shows_outside || settings->paint != CULET_PAINT_SHADED;
    v->frames_owed = shows_culling && !v->shown.detail.is_slow ? 2 : 1;
    v->panels_are_stale = true;
}

culet_rect pane_viewport(const viewer *v, pane_kind kind)
{
    if (kind == PANE_PANELS)
        return (culet_rect){0, 0, v->size.width, v->size.height};
    ui_rect all = v->layout.scene;
    uint32_t count = viewer_pane_end(v) - PANE_MAIN, place = kind - PANE_MAIN;
    uint32_t left = (uint32_t)all.width * place / count;
    uint32_t right = (uint32_t)all.width * (place + 1) / count;
    return (culet_rect){(uint32_t)all.x + left, (uint32_t)all.y, right - left,
                        (uint32_t)all.height};
}

static culet_result fit_font(viewer *v)
{
    shown_scene *shown = &v->shown;
    float scale = fmaxf(v->size.scale, 1);
    float room = fminf((float)v->size.width / least_ems[0], (float)v->size.height / least_ems[1]);
    uint32_t pixels =
        (uint32_t)roundf(SDL_clamp(room, LEAST_FONT_PIXELS * scale, FONT_PIXELS * scale));
    if (pixels == shown->font_pixels)
        return CULET_OK;
    culet_font_destroy(shown->font);
    shown->font_pixels = pixels;
    culet_font_desc desc = {.pixels = pixels, .error = v->error};
    return culet_font_create(v->window.renderer, &desc, &shown->font);
}

static ui_context begin_canvas(viewer *v, pane_kind kind)
{
    culet_rect viewport = pane_viewport(v, kind);
    ui_context ui = {
        .renderer = v->window.renderer,
        .canvas = v->shown.panes[kind].canvas,
        .font = v->shown.font,
        .size = {(float)viewport.width, (float)viewport.height},
        .pointer = {v->pointer.at[0], v->pointer.at[1]},
        .targets = kind == PANE_PANELS ? &v->targets : NULL,
        .error = v->error,
    };
    ui_begin(&ui);
    return ui;
}

// Earlier frames smooth a picture that moves, and samples one that rests. Paint covers either.
static void choose_sampling(const viewer *v, pane_kind kind, culet_look *look)
{
    const culet_look *asked = &v->settings.asked.look;
    bool is_shaded = kind == PANE_MAIN && v->settings.paint == CULET_PAINT_SHADED;
    look->samples = is_shaded ? SDL_min(v->shown.detail.samples, asked->samples) : 0;
    look->temporal = is_shaded && asked->temporal && v->shown.detail.samples == 0;
}

// What the scene asks for, with what the user may have changed since.
static culet_view_desc describe_pane(const viewer *v, pane_kind kind)
{
    const shown_scene *shown = &v->shown;
    static const char *const labels[PANE_COUNT] = {"panels", "main", "outside"};
    culet_view_desc desc = {
        .label = labels[kind],
        .width = v->size.width,
        .height = v->size.height,
        .viewport = pane_viewport(v, kind),
        .no_scene = kind == PANE_PANELS || !shown->scene,
        .canvases = {shown->panes[kind].canvas},
    };
    if (desc.no_scene) {
        const ui_color *color = kind == PANE_PANELS ? &ui_ground : &ui_well;
        SDL_memcpy(desc.look.background, color->rgba, sizeof desc.look.background);
        return desc;
    }
    desc.camera = shown->panes[kind].rig.camera;
    desc.mode = kind == PANE_MAIN ? v->settings.asked.mode : CULET_MODE_OCCLUSION;
    desc.lod_pixels = shown->detail.lod_pixels;
    desc.interactive = !v->requests.screenshot;
    desc.look = shown->own_view.look;
    desc.look.edges = v->settings.asked.look.edges;
    choose_sampling(v, kind, &desc.look);
    desc.draw = shown->own_view.draw;
    desc.draw.solid_glass |= shown->has_selected_glass; // only what owns pixels has an outline
    section_apply(&shown->section, &desc.draw);
    return desc;
}

// Whether the next frame may cost something else than the latest.
static bool view_has_changed(const viewer *v)
{
    bool has_changed = false;
    for (pane_kind kind = PANE_MAIN; kind < viewer_pane_end(v); kind++) {
        const culet_view_desc *latest = &v->shown.panes[kind].desc, next = describe_pane(v, kind);
        has_changed |= SDL_memcmp(&latest->viewport, &next.viewport, sizeof next.viewport) != 0 ||
                       latest->mode != next.mode ||
                       !cameras_are_equal(&latest->camera, &next.camera) ||
                       SDL_memcmp(latest->draw.clip_planes, next.draw.clip_planes,
                                  sizeof next.draw.clip_planes) != 0;
    }
    return has_changed;
}

static frame_detail choose_detail(viewer *v, bool has_changed)
{
    shown_scene *shown = &v->shown;
    uint64_t now_ms = SDL_GetTicks();
    bool refines = v->settings.refines;
    float fixed = v->settings.asked.lod_pixels;
    if (has_changed || v->loader.thread || shown->detail.is_fixed == refines ||
        (!refines && fixed != shown->detail.lod_pixels))
        refinement_restart(&shown->refinement, now_ms);
    if (v->requests.screenshot)
        return (frame_detail){refines ? 0 : fixed, .status = refines ? "full" : "fixed",
                              .is_fixed = !refines, .samples = CULET_MAX_SAMPLES};
    return refines ? refinement_choose(&shown->refinement, now_ms, is_playing(v))
                   : refinement_keep(&shown->refinement, now_ms, is_playing(v), fixed);
}

// Brings the scene up to date, and notes whether it has to be drawn.
static culet_result update_scene(viewer *v)
{
    shown_scene *shown = &v->shown;
    RETURN_IF_FAILED(advance_scene(v));
    place_cameras(v);
    bool has_changed = view_has_changed(v);
    frame_detail before = shown->detail;
    shown->detail = choose_detail(v, has_changed);
    if (has_changed || shown->detail.needs_timing ||
        shown->detail.lod_pixels != before.lod_pixels || shown->detail.samples != before.samples)
        viewer_redraw(v);
    v->panels_are_stale |= shown->detail.status != before.status;
    return CULET_OK;
}

culet_diagnostics pane_diagnostics(const viewer *v, pane_kind kind)
{
    const viewer_settings *settings = &v->settings;
    if (!v->shown.scene || kind == PANE_PANELS)
        return (culet_diagnostics){0};
    if (kind == PANE_OUTSIDE)
        return (culet_diagnostics){.paint = CULET_PAINT_FATE,
                                   .subject = v->shown.panes[PANE_MAIN].view,
                                   .hide_culled = settings->hides_culled};
    return (culet_diagnostics){.paint = settings->paint,
                               .hzb_mip = settings->hzb_mip,
                               .record_fates = settings->shows_outside};
}

static culet_result update_pane(viewer *v, pane_kind kind)
{
    viewer_pane *pane = &v->shown.panes[kind];
    pane->desc = describe_pane(v, kind);
    culet_diagnostics diagnostics = pane_diagnostics(v, kind);
    RETURN_IF_FAILED(checked(v, culet_view_update(v->window.renderer, pane->view, &pane->desc)));
    RETURN_IF_FAILED(checked(v, culet_view_diagnose(v->window.renderer, pane->view, &diagnostics)));
    ui_context ui = begin_canvas(v, kind);
    if (kind == PANE_PANELS)
        panels_draw(v, &ui);
    else
        overlay_draw(v, &ui, kind);
    return ui.result;
}

// Waits, so that no second slow frame queues up in front of the user's next move.
static culet_result time_frame(viewer *v)
{
    double ms = 0;
    culet_page_counts pages = {0};
    for (pane_kind kind = PANE_MAIN; kind < viewer_pane_end(v); kind++) {
        culet_stats stats;
        RETURN_IF_FAILED(checked(v, culet_view_stats(v->window.renderer, v->shown.panes[kind].view,
                                                     0, CULET_WAIT, &stats)));
        ms += stats.gpu_ms;
        pages.missing += stats.pages.missing;
        pages.arrived += stats.pages.arrived;
    }
    if (!refinement_awaits_pages(&v->shown.refinement, pages, SDL_GetTicks()))
        refinement_add_time(&v->shown.refinement, ms);
    return CULET_OK;
}

// Takes the statistics of the frames that the GPU has finished.
static void collect_statistics(viewer *v, culet_wait wait)
{
    frame_history *history = &v->shown.history;
    uint64_t last = culet_frame_id(v->window.renderer);
    uint64_t oldest = last > CULET_STATS_KEPT ? last - CULET_STATS_KEPT : 1;
    for (uint64_t frame = SDL_max(oldest, history->latest.frame + 1); frame <= last; frame++) {
        culet_stats stats;
        if (culet_view_stats(v->window.renderer, v->shown.panes[PANE_MAIN].view, frame, wait,
                             &stats) != CULET_OK)
            continue;
        history_add(history, &stats);
        v->panels_are_stale |= v->settings.shows_culling;
    }
}

static bool is_unread_page(culet_result result)
{
    return result == CULET_ERROR_FORMAT || result == CULET_ERROR_FILE;
}

// An interactive view fails once for each such page, and then does without it.
culet_result viewer_render(viewer *v, const culet_view *views, size_t count)
{
    culet_renderer *renderer = v->window.renderer;
    culet_result result = culet_render(renderer, views, count);
    if (is_unread_page(result))
        viewer_say(v, "drawn coarser: %s", culet_last_error(renderer)->message);
    while (is_unread_page(result))
        result = culet_render(renderer, views, count);
    return result;
}

static culet_result update_panes(viewer *v, pane_kind end)
{
    for (pane_kind kind = 0; kind < end; kind++)
        RETURN_IF_FAILED(update_pane(v, kind));
    return CULET_OK;
}

// It waits for its pages, at the finest level for which they fit. Failing that, it is called off.
static culet_result draw_screenshot(viewer *v, const culet_view *views, pane_kind end)
{
    float *pixels = &v->shown.detail.lod_pixels, wanted = *pixels;
    culet_result result;
    while ((result = checked(v, culet_render(v->window.renderer, views, end))) != CULET_OK &&
           lacks_streaming_memory(v->error) && *pixels < COARSEST_SCREENSHOT_PIXELS) {
        *pixels = fmaxf(2 * *pixels, 0.25f);
        RETURN_IF_FAILED(update_panes(v, end));
    }
    v->requests.coarser_pixels = *pixels > wanted ? *pixels : 0;
    if (result == CULET_OK || !(is_unread_page(result) || lacks_streaming_memory(v->error)))
        return result;
    viewer_say(v, "not saved: %s", v->error->message);
    v->requests.screenshot = false;
    RETURN_IF_FAILED(update_panes(v, end));
    return checked(v, viewer_render(v, views, end));
}

// The panels are always drawn with the scene, but often without it.
static culet_result draw_panes(viewer *v, const culet_view *views)
{
    pane_kind end = v->frames_owed > 0 ? viewer_pane_end(v) : PANE_MAIN;
    v->frames_owed -= v->frames_owed > 0;
    v->panels_are_stale = false;
    RETURN_IF_FAILED(update_panes(v, end));
    if (v->requests.capture)
        RETURN_IF_FAILED(checked(v, culet_view_capture_next(v->window.renderer, views[PANE_MAIN])));
    RETURN_IF_FAILED(v->requests.screenshot ? draw_screenshot(v, views, end)
                                            : checked(v, viewer_render(v, views, end)));
    return v->shown.detail.needs_timing ? time_frame(v) : CULET_OK;
}

static culet_result answer_requests(viewer *v)
{
    if (v->requests.screenshot)
        save_screenshot(v);
    if (v->requests.capture)
        save_capture(v);
    if (v->requests.explanation)
        RETURN_IF_FAILED(explain_object(v, v->shown.object));
    if (v->requests.pick)
        RETURN_IF_FAILED(pick_request(v));
    v->requests = (viewer_requests){0};
    return CULET_OK;
}

static culet_result lay_out(viewer *v)
{
    RETURN_IF_FAILED(fit_font(v));
    search_update(v);
    ui_context ui = begin_canvas(v, PANE_PANELS);
    panels_lay_out(v, &ui);
    return ui.result;
}

culet_result viewer_draw_frame(viewer *v, bool *is_busy)
{
    *is_busy = false;
    bool vsync = !v->settings.no_vsync;
    if (v->size.width == 0 || v->size.height == 0)
        return window_present(&v->window, NULL, 0, vsync, v->error);
    if (v->loader.thread) // its progress
        viewer_redraw(v);
    if (v->panels_are_stale)
        RETURN_IF_FAILED(lay_out(v));
    if (v->shown.scene)
        RETURN_IF_FAILED(update_scene(v));

    culet_view views[PANE_COUNT];
    for (pane_kind kind = 0; kind < PANE_COUNT; kind++)
        views[kind] = v->shown.panes[kind].view;
    bool draws = v->panels_are_stale || v->frames_owed > 0;
    if (draws)
        RETURN_IF_FAILED(draw_panes(v, views));
    *is_busy = draws || v->window.has_missed_picture;
    if (*is_busy)
        RETURN_IF_FAILED(window_present(&v->window, views, viewer_pane_end(v), vsync, v->error));
    // With nothing else to do, it waits for the counters of the frame that stays on show.
    bool waits = !*is_busy && (v->settings.shows_culling || viewer_streams(v));
    collect_statistics(v, waits ? CULET_WAIT : CULET_POLL);
    shown_scene *shown = &v->shown;
    if (waits &&
        refinement_awaits_pages(&shown->refinement, shown->history.latest.pages, SDL_GetTicks()))
        viewer_redraw(v);
    RETURN_IF_FAILED(answer_requests(v));
    *is_busy |= v->panels_are_stale || v->frames_owed > 0;
    return CULET_OK;
}
