// CULET_TEST_RASTER=hardware or compute has a test program use that rasterizer.
#ifndef TESTS_RASTER_UNDER_TEST_H
#define TESTS_RASTER_UNDER_TEST_H

#include <culet/culet.h>

#include <stdlib.h>
#include <string.h>

// A name that is neither gives a value that no renderer takes.
static inline culet_raster raster_under_test(void)
{
    const char *name = getenv("CULET_TEST_RASTER");
    culet_raster raster = CULET_RASTER_AUTO;
    while (name && raster <= CULET_RASTER_COMPUTE && strcmp(name, culet_raster_name(raster)) != 0)
        raster++;
    return raster;
}

#endif
