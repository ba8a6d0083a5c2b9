#ifndef CULET_SUMMARY_H
#define CULET_SUMMARY_H

#include <stddef.h>

typedef struct value_summary {
    double median;
    double p95; // the least of the values that 95% of them do not exceed
    double p99;
    double max;
    double mean; // shows a cost that only some frames pay
} value_summary;

// Sorts the values. Of none, all is 0.
value_summary summarize(double *values, size_t count);

#endif
