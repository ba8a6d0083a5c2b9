// Checks against new views, for which they draw frames of their own. Each takes its size, look and
// draw options from a viewer, and does nothing if that has no pixels.
#ifndef TESTS_NEW_VIEWS_H
#define TESTS_NEW_VIEWS_H

#include "checks.h"

// A batch of random cameras has the pictures of views that draw everything.
void check_batch(const viewer *like, dice *d, totals *sums);

// Walls that are hidden, or in other layers, give the depth and IDs of a scene without them.
void check_hidden_walls(const viewer *like, dice *d, totals *sums);

#endif
