// What `verify` has seen of each mode, and the table that it prints.
#ifndef CULET_VERIFY_REPORT_H
#define CULET_VERIFY_REPORT_H

#include "options.h"

typedef struct mode_findings {
    uint32_t differing_pictures, miscounted_pictures;
    uint64_t ties;

    // Of the main view, one for each frame that drew it.
    struct frame_cost {
        culet_counts counts;
        uint64_t triangles;
        double cpu_ms, gpu_ms;
    } *costs;
    uint32_t cost_count;
} mode_findings;

typedef struct verify_report {
    uint32_t frame_count;
    uint32_t pictures; // compared, for each mode
    mode_findings modes[MODE_COUNT];
    double *scratch; // a value for each frame
} verify_report;

// Free the report after a failure too.
culet_result verify_report_init(verify_report *report, uint32_t frame_count, culet_error *error);
void verify_report_free(verify_report *report);

void verify_report_add_cost(verify_report *report, culet_mode mode, const culet_stats *stats);

bool verify_report_passed(const verify_report *report);

void verify_report_print(const verify_report *report, FILE *stream);

#endif
