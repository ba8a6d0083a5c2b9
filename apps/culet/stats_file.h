// Statistics as JSON: {"device": ..., "frames": [...]}.
#ifndef CULET_STATS_FILE_H
#define CULET_STATS_FILE_H

#include <culet/culet.h>

#include <jansson.h>

// An entry of "frames", which takes over `bins`. NULL when out of memory.
json_t *stats_entry(uint32_t index, const culet_stats *stats, json_t *bins);

// Waits for the frame `id`, which must have counted its bins, and makes its entry.
culet_result stats_of_frame(culet_renderer *renderer, culet_view view, uint64_t id, uint32_t index,
                            json_t **entry, culet_error *error);

// Takes over the array, which is NULL if there are no frames. NULL when out of memory.
json_t *stats_document(const char *device, json_t *frames);

// A pass that ran more than once has the sum of its times. NULL when out of memory.
json_t *times_by_pass(const culet_stats *stats);

#endif
