#include "report.h"

#include "output/json_file.h"
#include "output/stats_file.h"
#include "output/summary.h"
#include "platform.h"

#include <math.h>
#include <stdlib.h>

// ---- One frame's figures, by topic --------------------------------------------------------------

typedef json_t *frame_topic(const frame_sample *sample);

static json_t *frame_times(const frame_sample *sample)
{
    const culet_stats *stats = &sample->stats;
    return json_pack("{s:f, s:f, s:f, s:f, s:f, s:f, s:f}", "wall", sample->wall_ms, "cpu",
                     sample->edit_ms + stats->cpu_ms, "edit", sample->edit_ms, "seal",
                     stats->seal_ms, "upload", stats->upload_ms, "submit", stats->submit_ms, "gpu",
                     stats->gpu_ms);
}

static json_t *frame_passes(const frame_sample *sample)
{
    return times_by_pass(&sample->stats);
}

static json_t *frame_counts(const frame_sample *sample)
{
    const culet_stats *stats = &sample->stats;
    json_t *all =
        json_pack("{s:I}", "drawn", (json_int_t)stats->counts.main + stats->counts.post_visible);
    named_counts counts = name_counts(stats);
    named_costs costs = name_costs(stats);
    if (set_numbers(all, counts.each, NAMED_COUNTS) == 0 &&
        set_numbers(all, costs.each, NAMED_COSTS) == 0)
        return all;
    json_decref(all);
    return NULL;
}

// ---- Summaries over the frames ------------------------------------------------------------------

static json_t *summary_value(value_summary of, bool whole)
{
    if (whole)
        return json_pack("{s:I, s:I, s:I, s:I, s:I}", "median", (json_int_t)llround(of.median),
                         "mean", (json_int_t)llround(of.mean), "p95", (json_int_t)of.p95, "p99",
                         (json_int_t)of.p99, "max", (json_int_t)of.max);
    return json_pack("{s:f, s:f, s:f, s:f, s:f}", "median", of.median, "mean", of.mean, "p95",
                     of.p95, "p99", of.p99, "max", of.max);
}

// A frame that lacks the key, as one does a pass that it skipped, counts as 0.
static json_t *summarize_key(const json_t *frames, const char *key, bool whole)
{
    size_t count = json_array_size(frames);
    double *values = calloc(count, sizeof *values);
    if (!values)
        return NULL;
    for (size_t i = 0; i < count; i++)
        values[i] = json_number_value(json_object_get(json_array_get(frames, i), key));
    json_t *summary = summary_value(summarize(values, count), whole);
    free(values);
    return summary;
}

static json_t *summarize_topic(const mode_timing *timing, frame_topic *topic)
{
    json_t *frames = json_array();
    for (uint32_t i = 0; i < timing->count; i++)
        frames = with_item(frames, topic(&timing->samples[i]));
    json_t *summaries = frames ? json_object() : NULL;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const char *key;
        json_t *value;
        json_object_foreach(json_array_get(frames, i), key, value)
        {
            if (summaries && !json_object_get(summaries, key))
                summaries =
                    with_member(summaries, key, summarize_key(frames, key, json_is_integer(value)));
        }
    }
    json_decref(frames);
    return summaries;
}

// ---- The document -------------------------------------------------------------------------------

static int frames_missing_pages(const mode_timing *timing)
{
    int frames = 0;
    for (uint32_t i = 0; i < timing->count; i++)
        frames += timing->samples[i].stats.pages.missing > 0;
    return frames;
}

static json_t *timed_modes(const bench_findings *found)
{
    json_t *modes = json_object();
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        const mode_timing *timing = &found->modes[mode];
        if (timing->count > 0)
            modes = with_member(modes, mode_name((culet_mode)mode),
                                json_pack("{s:i, s:i, s:o, s:o, s:o}", "frames", (int)timing->count,
                                          "frames_missing_pages", frames_missing_pages(timing),
                                          "ms", summarize_topic(timing, frame_times), "pass_ms",
                                          summarize_topic(timing, frame_passes), "counts",
                                          summarize_topic(timing, frame_counts)));
    }
    return modes;
}

static json_t *modes_left_out(const bench_findings *found)
{
    json_t *modes = json_object();
    for (int mode = 0; mode < MODE_COUNT; mode++)
        if (found->modes[mode].left_out)
            modes = with_member(modes, mode_name((culet_mode)mode),
                                json_real(found->modes[mode].expected_ms));
    return modes;
}

static json_t *scene_value(const command_run *run)
{
    scene_info info = scene_get_info(run->scene);
    scene_contents has = info.contents;
    return json_pack("{s:I, s:I, s:I, s:I, s:I}", "objects", (json_int_t)has.objects, "instances",
                     (json_int_t)has.instances, "meshes", (json_int_t)has.meshes, "triangles",
                     (json_int_t)has.triangles, "pages", (json_int_t)info.pages);
}

static json_t *settings_value(const command_options *options, uint32_t frames)
{
    return json_pack("{s:i, s:i, s:f, s:b, s:i, s:i, s:b, s:i}", "width", (int)options->view.width,
                     "height", (int)options->view.height, "lod_pixels",
                     (double)options->view.lod_pixels, "shadows", !options->view.look.no_shadows,
                     "warm_up", (int)options->warm_up, "frames", (int)frames, "validate",
                     options->validate, "pace", (int)options->pace);
}

static json_t *start_value(const start_times *ms)
{
    return json_pack("{s:f, s:f, s:f, s:f, s:f}", "total",
                     ms->read_ms + ms->device_ms + ms->attach_ms + ms->frame_ms, "read",
                     ms->read_ms, "device", ms->device_ms, "attach", ms->attach_ms, "frame",
                     ms->frame_ms);
}

static json_t *owners_value(const pixel_owners *owners)
{
    double frames = owners->frames;
    return json_pack("{s:s, s:i, s:f, s:f, s:f}", "mode", mode_name(owners->mode), "frames",
                     (int)owners->frames, "drawn", (double)owners->drawn / frames, "objects",
                     (double)owners->objects / frames, "instances",
                     (double)owners->instances / frames);
}

// By the mean of the wall time, so that no slow frame is left out.
static json_t *batch_value(const command_options *options, const bench_findings *found)
{
    json_t *rates = json_object();
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        const mode_timing *timing = &found->modes[mode];
        double ms = 0;
        for (uint32_t i = 0; i < timing->count; i++)
            ms += timing->samples[i].wall_ms;
        if (ms > 0)
            rates = with_member(rates, mode_name((culet_mode)mode),
                                json_real(1000.0 * options->views * timing->count / ms));
    }
    return json_pack("{s:i, s:b, s:o}", "views", (int)options->views, "on_gpu",
                     options->stays_on_gpu, "pictures_a_second", rates);
}

json_t *bench_document(const command_run *run, const bench_findings *found)
{
    const culet_device_info *device = culet_renderer_device(run->renderer);
    bool is_batch = run->options.views > 0;
    return json_pack("{s:s, s:s, s:s, s:s, s:o, s:o, s:o, s:f, s:I, s:I, s:o, s:o, s:o}", "version",
                     culet_version(), "device", device->name, "driver", device->driver, "raster",
                     culet_raster_name(device->raster), "scene", scene_value(run), "settings",
                     settings_value(&run->options, found->frames), "first_picture_ms",
                     start_value(&found->start), "first_submit_ms", found->start.submit_ms,
                     "peak_gpu_bytes", (json_int_t)found->peak_gpu_bytes, "peak_host_bytes",
                     (json_int_t)platform_peak_bytes(), "modes", timed_modes(found), "left_out",
                     modes_left_out(found), is_batch ? "batch" : "pixel_owners",
                     is_batch ? batch_value(&run->options, found) : owners_value(&found->owners));
}
