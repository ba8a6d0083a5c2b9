// What `bench` found, as JSON and as a table.
#ifndef CULET_BENCH_REPORT_H
#define CULET_BENCH_REPORT_H

#include "player.h"

typedef struct mode_timing {
    frame_sample *samples; // NULL if the mode is not timed
    uint32_t count;
    double expected_ms; // of a frame, from a trial or a guess; 0 if there was no need to know
    bool left_out;      // for being too slow
} mode_timing;

// Sums over a few frames. The ID picture names objects, so the instances that own a pixel number
// at least `objects` and at most `instances`, which are all that those objects have.
typedef struct pixel_owners {
    culet_mode mode;
    uint32_t frames;
    uint64_t drawn, objects, instances;
} pixel_owners;

// The steps from the start of the command to the first picture in the host's memory.
typedef struct start_times {
    double read_ms, device_ms, attach_ms, frame_ms;
    double submit_ms; // the part of `frame_ms` that makes the first pipelines
} start_times;

typedef struct bench_findings {
    uint32_t frames;
    start_times start;
    mode_timing modes[MODE_COUNT];
    pixel_owners owners;
    uint64_t peak_gpu_bytes;
} bench_findings;

// For json_decref(); NULL when out of memory.
json_t *bench_document(const command_run *run, const bench_findings *found);

// Prints what bench_document() gave.
void print_bench_table(json_t *document);

#endif
