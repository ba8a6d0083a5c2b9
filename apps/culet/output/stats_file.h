// Statistics as JSON: {"device": ..., "raster": ..., "frames": [...]}.
#ifndef CULET_STATS_FILE_H
#define CULET_STATS_FILE_H

#include <culet/culet.h>

#include <jansson.h>
#include <stdio.h>

enum { NAMED_COUNTS = 12 };

typedef struct named_count {
    const char *name;
    uint64_t value;
} named_count;

typedef struct named_counts {
    named_count each[NAMED_COUNTS];
} named_counts;

// The counts that depend on nothing but the scene, the view and its history, by their keys.
named_counts name_counts(const culet_stats *stats);

enum { NAMED_COSTS = 8 };

typedef struct named_costs {
    named_count each[NAMED_COSTS];
} named_costs;

// Those that depend on the device, and on when pages arrive.
named_costs name_costs(const culet_stats *stats);

// Adds them to a JSON object, and returns 0 unless it is out of memory.
int set_numbers(json_t *entry, const named_count *numbers, size_t count);

// An entry of "frames", which takes over `bins`. NULL when out of memory.
json_t *stats_entry(uint32_t index, const culet_stats *stats, json_t *bins);

// Waits for the frame `id`, which must have counted its bins, and makes its entry.
culet_result stats_of_frame(culet_renderer *renderer, culet_view view, uint64_t id, uint32_t index,
                            json_t **entry, culet_error *error);

// A pass that ran more than once has the sum of its times. NULL when out of memory.
json_t *times_by_pass(const culet_stats *stats);

// A staged file that takes one frame at a time, so that memory does not grow with their number.
// Starts zeroed.
typedef struct stats_file {
    char *path;
    FILE *stream; // NULL unless it is open
    bool has_frames;
} stats_file;

// They take over `path` and `entry`. A NULL path means that there was no memory for it.
culet_result stats_file_open(stats_file *file, char *path, const culet_device_info *device,
                             culet_error *error);
culet_result stats_file_add(stats_file *file, json_t *entry, culet_error *error);
culet_result stats_file_close(stats_file *file, culet_error *error);

// Takes back a file that is still open.
void stats_file_free(stats_file *file);

#endif
