// What `verify` has seen of each mode, and the table that it prints.
#ifndef CULET_VERIFY_REPORT_H
#define CULET_VERIFY_REPORT_H

#include "options/options.h"

typedef struct fault_place {
    uint32_t frame, view;
    culet_mode mode;
} fault_place;

// Starts a line on standard error.
void print_fault_place(fault_place place);

typedef struct mode_findings {
    uint32_t differing_pictures, miscounted_pictures;
    uint32_t unexpected_pictures; // that are not as the scene expects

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
    uint32_t pictures;  // compared, for each mode
    bool compared_more; // than depth, IDs and colour
    uint32_t faults;
    fault_place first_fault;
    mode_findings modes[MODE_COUNT];
    double *scratch; // a value for each frame
} verify_report;

// Free the report after a failure too.
culet_result verify_report_init(verify_report *report, uint32_t frame_count, culet_error *error);
void verify_report_free(verify_report *report);

void verify_report_add_cost(verify_report *report, culet_mode mode, const culet_stats *stats);

void verify_report_print(const verify_report *report, FILE *stream);

#endif
