#include "summary.h"

#include <stdlib.h>

static int by_value(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

value_summary summarize(double *values, size_t count)
{
    if (count == 0)
        return (value_summary){0};
    qsort(values, count, sizeof *values, by_value);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return (value_summary){
        .median = (values[(count - 1) / 2] + values[count / 2]) / 2,
        .p95 = values[count - 1 - count / 20],
        .p99 = values[count - 1 - count / 100],
        .max = values[count - 1],
        .mean = sum / (double)count,
    };
}
