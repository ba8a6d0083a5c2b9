#ifndef CULET_BASE_CLOCK_H
#define CULET_BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t clock_ns(void)
{
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

// The milliseconds since `*mark`, which moves on to now.
static inline double clock_lap_ms(int64_t *mark)
{
    int64_t start = *mark;
    *mark = clock_ns();
    return *mark > start ? (double)(*mark - start) * 1e-6 : 0; // the clock may have been set back
}

#endif
