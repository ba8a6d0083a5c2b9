#include "stats_file.h"

#include "failure.h"
#include "json_file.h"
#include "staged_files.h"

#include <culet/culet_diagnostics.h>

#include <stdlib.h>

named_counts name_counts(const culet_stats *stats)
{
    const culet_counts *counts = &stats->counts;
    return (named_counts){{
        {"candidates", counts->candidates},
        {"outside_frustum", counts->outside_frustum},
        {"sub_pixel", counts->sub_pixel},
        {"main", counts->main},
        {"deferred", counts->deferred},
        {"post_visible", counts->post_visible},
        {"post_occluded", counts->post_occluded},
        {"history_invalid", counts->history_invalid},
        {"triangles", stats->triangles},
        {"clusters_tested", stats->clusters.tested},
        {"clusters_drawn", stats->clusters.drawn},
        {"cluster_fallbacks", stats->clusters.fallbacks},
    }};
}

named_costs name_costs(const culet_stats *stats)
{
    return (named_costs){{
        {"draw_calls", stats->draw_calls},
        {"uploaded_bytes", stats->uploaded_bytes},
        {"gpu_bytes", stats->gpu_bytes},
        {"peak_gpu_bytes", stats->peak_gpu_bytes},
        {"pages_missing", stats->pages.missing},
        {"pages_resident", stats->pages.resident},
        {"pages_arrived", stats->pages.arrived},
        {"page_bytes", stats->pages.bytes},
    }};
}

json_t *times_by_pass(const culet_stats *stats)
{
    json_t *times = json_object();
    for (uint32_t i = 0; i < stats->pass_count; i++) {
        const culet_pass_time *pass = &stats->passes[i];
        double ms = pass->ms + json_real_value(json_object_get(times, pass->name));
        if (json_object_set_new(times, pass->name, json_real(ms)) != 0) {
            json_decref(times);
            return NULL;
        }
    }
    return times;
}

static json_t *bin_value(const culet_bin_counts *bin)
{
    return json_pack("{s:s, s:i, s:b, s:b, s:b, s:b, s:I, s:I, s:I}", "mesh", bin->label, "level",
                     (int)bin->level, "blended", bin->blended, "masked", bin->masked,
                     "double_sided", bin->double_sided, "mirrored", bin->mirrored, "main",
                     (json_int_t)bin->main, "post", (json_int_t)bin->post, "triangles",
                     (json_int_t)bin->triangles);
}

// `*list` is NULL if there was no memory for it.
static culet_result list_bins(culet_renderer *renderer, culet_view view, uint64_t id, json_t **list)
{
    uint32_t count;
    RETURN_IF_FAILED(culet_view_bins(renderer, view, id, CULET_WAIT, NULL, 0, &count));
    culet_bin_counts *bins = calloc((size_t)count + 1, sizeof *bins);
    if (!bins)
        return CULET_OK;
    culet_result result = culet_view_bins(renderer, view, id, CULET_WAIT, bins, count, &count);
    if (result == CULET_OK) {
        *list = json_array();
        for (uint32_t i = 0; i < count; i++)
            *list = with_item(*list, bin_value(&bins[i]));
    }
    free(bins);
    return result;
}

int set_numbers(json_t *entry, const named_count *numbers, size_t count)
{
    int failed = 0;
    for (size_t i = 0; i < count; i++)
        failed |=
            json_object_set_new(entry, numbers[i].name, json_integer((json_int_t)numbers[i].value));
    return failed;
}

json_t *stats_entry(uint32_t index, const culet_stats *stats, json_t *bins)
{
    named_counts counts = name_counts(stats);
    named_costs costs = name_costs(stats);
    json_t *entry = json_pack("{s:I}", "frame", (json_int_t)index);
    int failed = set_numbers(entry, counts.each, NAMED_COUNTS);
    failed |= set_numbers(entry, costs.each, NAMED_COSTS);
    failed |= json_object_set_new(entry, "cpu_ms", json_real(stats->cpu_ms));
    failed |= json_object_set_new(entry, "gpu_ms", times_by_pass(stats));
    failed |= json_object_set_new(entry, "history_reset", json_pack("s?", stats->history_reset));
    failed |= json_object_set_new(entry, "bins", bins);
    if (!failed)
        return entry;
    json_decref(entry);
    return NULL;
}

culet_result stats_of_frame(culet_renderer *renderer, culet_view view, uint64_t id, uint32_t index,
                            json_t **entry, culet_error *error)
{
    culet_stats stats;
    json_t *bins = NULL;
    if (culet_view_stats(renderer, view, id, CULET_WAIT, &stats) != CULET_OK ||
        list_bins(renderer, view, id, &bins) != CULET_OK)
        return fail_in_renderer(error, renderer);
    *entry = stats_entry(index, &stats, bins);
    return *entry ? CULET_OK : fail_out_of_memory(error);
}

// ---- The file -----------------------------------------------------------------------------------

static culet_result close_file(stats_file *file, bool written, culet_error *error)
{
    culet_result result = staged_files_close(file->path, file->stream, written, error);
    free(file->path);
    *file = (stats_file){0};
    return result;
}

culet_result stats_file_open(stats_file *file, char *path, const culet_device_info *device,
                             culet_error *error)
{
    *file = (stats_file){.path = path};
    if (!path)
        return fail_out_of_memory(error);
    RETURN_IF_FAILED(staged_files_open(path, &file->stream, error));
    json_t *name = json_string(device->name);
    bool written = fputs("{\n  \"device\": ", file->stream) >= 0 &&
                   write_nested_json(file->stream, name, 1) &&
                   fprintf(file->stream, ",\n  \"raster\": \"%s\",\n  \"frames\": [",
                           culet_raster_name(device->raster)) >= 0;
    json_decref(name);
    return written ? CULET_OK : close_file(file, false, error);
}

culet_result stats_file_add(stats_file *file, json_t *entry, culet_error *error)
{
    bool written = fputs(file->has_frames ? ",\n    " : "\n    ", file->stream) >= 0 &&
                   write_nested_json(file->stream, entry, 2) && fflush(file->stream) == 0;
    file->has_frames = true;
    culet_result result = written ? CULET_OK : close_file(file, false, error);
    json_decref(entry);
    return result;
}

culet_result stats_file_close(stats_file *file, culet_error *error)
{
    return close_file(file, fputs("\n  ]\n}\n", file->stream) >= 0, error);
}

void stats_file_free(stats_file *file)
{
    if (file->stream)
        close_file(file, false, &(culet_error){0});
    free(file->path);
}
