// Holds a batch of random cameras against new views that draw everything.
#ifndef TESTS_BATCHES_H
#define TESTS_BATCHES_H

#include "checks.h"

// It has the size and the look of the viewer, if that has pixels. It draws frames of its own.
void check_batch(const viewer *like, dice *d, totals *sums);

#endif
