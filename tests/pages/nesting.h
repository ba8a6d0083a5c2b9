// What keeps every cut closed, though a picture shows its loss only now and then.
#ifndef TESTS_NESTING_H
#define TESTS_NESTING_H

#include <culet/culet.h>

// In each mesh that streams, a page's parents are in memory with it, and are needed whenever it is.
void assert_pages_nest(const culet_renderer *renderer);

#endif
