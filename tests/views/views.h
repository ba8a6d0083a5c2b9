// The tests of what a view draws, in the studio of the shading tests.
#ifndef TESTS_VIEWS_H
#define TESTS_VIEWS_H

#include "studio.h"

#include <culet/culet_diagnostics.h>

int test_clipping(void);
int test_instances(void);
int test_options(void);
int test_outputs(void);
int test_panorama(void);

// Every group of tests has the same studio.
int views_studio(void **state);

// An unlit white cube, with half of its side along each axis.
culet_instance put_box(studio *s, vector center, vector half);

// The pixel of the studio's own camera that shows this point.
pixel pixel_of(double x, double y);

static inline float depth_at(const studio *s, pixel p)
{
    return s->shot.depth[p.y * s->shot.width + p.x];
}

// One output of the latest shot, which all modes must agree on. Free it.
void *read_output(studio *s, culet_output output, size_t pixel_bytes);

culet_explanation explain(studio *s, culet_instance instance);

// Shoots, and asserts that a capture of that holds each output, and draws it again.
void assert_replays(studio *s);

#endif
