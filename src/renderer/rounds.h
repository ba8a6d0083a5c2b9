// Sorts rectangles into a few rounds, so that none overlaps another of its round.
#ifndef CULET_RENDERER_ROUNDS_H
#define CULET_RENDERER_ROUNDS_H

#include "base/array.h"

#include "shared/alone.h"

// Gives each its round, or NO_ROW if it is empty, and says how many rounds there are. They lie in a
// picture of that height.
culet_result rounds_assign(context *ctx, const object_bounds *bounds, uint32_t count,
                           uint32_t height, uint32_t *rounds, uint32_t *round_count);

#endif
