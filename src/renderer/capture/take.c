// Asks a view for a capture, and puts it together once the frame has finished.
#include "renderer/capture/format.h"
#include "renderer/renderer.h"

culet_result culet_view_capture_next(culet_renderer *r, culet_view handle)
{
    view *v;
    TRY(renderer_find_view(r, handle, &v));
    r->reports.items[handle.slot].captures_next = true;
    return CULET_OK;
}

static const void *pixels_of(const frame_report *report, uint32_t part)
{
    return report->parts[part] ? report->parts[part]->mapped : NULL;
}

static culet_result write_file(context *ctx, captured_frame *captured, frame_report *report,
                               byte_array *bytes)
{
    stream s = stream_writing(ctx, bytes);
    uint32_t version = CAPTURE_VERSION;
    stream_head(&s, &version);
    stream_frame(&s, captured);

    snapshot_fill_blanks(ctx, &report->snapshot, pixels_of(report, PART_SAVED_TRANSFORMS));
    const void *scene_bytes = report->snapshot.bytes.items;
    stream_array(&s, &scene_bytes, report->snapshot.bytes.count, 1);
    motion_snapshot_write(&s, &report->snapshot.motion);
    uint64_t sum = checksum(bytes->items, bytes->count);
    stream_u64(&s, &sum);
    return s.failure;
}

static uint64_t latest_capture(const view_reports *reports)
{
    uint64_t latest = 0;
    for (size_t i = 0; i < CULET_STATS_KEPT; i++)
        if (reports->recent[i].is_capture)
            latest = MAX(latest, reports->recent[i].frame);
    return latest;
}

culet_result culet_view_take_capture(culet_renderer *r, culet_view handle, culet_wait wait,
                                     culet_capture **capture)
{
    REQUIRE(r, "capture", capture);
    *capture = NULL;
    view *v;
    frame_report *report = NULL;
    TRY(renderer_find_view(r, handle, &v));
    uint64_t frame_id = latest_capture(&r->reports.items[handle.slot]);
    if (frame_id != 0)
        TRY(reports_find(r, handle, frame_id, wait, &report));
    if (!report)
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT, "view \"%s\" has no capture to take", v->label);

    captured_frame captured = {
        .culet_version = culet_version(),
        .device = r->gpu.info.name,
        .driver = r->gpu.info.driver,
        .raster = r->gpu.info.raster,
        .label = v->label,
        .settings = report->drawn.settings,
        .has_previous = report->before.frame != 0,
        .was_cut = report->was_cut,
        .previous = report->before.settings,
        .hysteresis = report->before.hysteresis,
        .history = pixels_of(report, PART_HISTORY),
        .transitions = (const char *)report->transitions.items,
        .pictures = {[CULET_RGBA8] = pixels_of(report, PART_COLOR),
                     [CULET_RAW_DEPTH] = pixels_of(report, PART_DEPTH),
                     [CULET_IDS] = pixels_of(report, PART_IDS)},
    };
    for (culet_output output = CULET_NORMALS; output_desc_of(output); output++)
        captured.pictures[output] = pixels_of(report, PART_OUTPUTS + output);
    TRY(culet_view_stats(r, handle, frame_id, wait, &captured.stats));

    // The capture outlives the renderer, and so cannot use its allocator.
    context own = context_make((culet_allocator){0}, (culet_logger){0});
    byte_array bytes = {0};
    culet_result result = write_file(&own, &captured, report, &bytes);
    if (result == CULET_OK)
        result = capture_adopt(&own, bytes, capture);
    else
        ARRAY_FREE(&own, &bytes);
    if (result != CULET_OK)
        return FAIL(&r->ctx, result, "%s", own.error.message);
    report->is_capture = false;
    snapshot_free(&r->gpu, &report->snapshot);
    report->snapshot = (scene_snapshot){0};
    return CULET_OK;
}
