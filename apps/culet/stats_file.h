// Statistics as JSON: {"device": ..., "frames": [...]}.
#ifndef CULET_STATS_FILE_H
#define CULET_STATS_FILE_H

#include <culet/culet.h>

#include <jansson.h>
#include <stdio.h>

// A document without frames, for json_decref(); NULL when out of memory.
json_t *stats_document(const char *device);

// Returns false when out of memory.
bool stats_add_frame(json_t *document, uint32_t frame, const culet_stats *stats);

// A file_writer for a document.
bool write_stats(FILE *stream, const void *document);

#endif
