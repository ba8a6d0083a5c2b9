#include "stats_file.h"

json_t *stats_document(const char *device)
{
    return json_pack("{s:s, s:[]}", "device", device, "frames");
}

// A pass that ran more than once has the sum of its times.
static json_t *times_by_pass(const culet_stats *stats)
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

bool stats_add_frame(json_t *document, uint32_t frame, const culet_stats *stats)
{
    const culet_counts *counts = &stats->counts;
    const struct {
        const char *name;
        uint64_t value;
    } numbers[] = {
        {"frame", frame},
        {"candidates", counts->candidates},
        {"outside_frustum", counts->outside_frustum},
        {"sub_pixel", counts->sub_pixel},
        {"main", counts->main},
        {"deferred", counts->deferred},
        {"post_visible", counts->post_visible},
        {"post_occluded", counts->post_occluded},
        {"history_invalid", counts->history_invalid},
        {"triangles", stats->triangles},
        {"draw_calls", stats->draw_calls},
        {"uploaded_bytes", stats->uploaded_bytes},
        {"gpu_bytes", stats->gpu_bytes},
    };
    json_t *entry = json_object();
    int failed = 0;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        failed |=
            json_object_set_new(entry, numbers[i].name, json_integer((json_int_t)numbers[i].value));
    failed |= json_object_set_new(entry, "cpu_ms", json_real(stats->cpu_ms));
    failed |= json_object_set_new(entry, "gpu_ms", times_by_pass(stats));
    failed |= json_object_set_new(entry, "history_reset", json_pack("s?", stats->history_reset));
    failed |= json_array_append_new(json_object_get(document, "frames"), entry);
    return !failed;
}

bool write_stats(FILE *stream, const void *document)
{
    return json_dumpf(document, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0 &&
           fputc('\n', stream) != EOF;
}
