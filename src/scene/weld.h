// Rasterizing needs positions alone, so vertices that differ only in their other attributes can be
// one to it. A mesh with hard edges then has a third as many to transform.
#ifndef CULET_SCENE_WELD_H
#define CULET_SCENE_WELD_H

#include "base/array.h"

// Gives, for each vertex, the first with the same position. Leaves `firsts` empty if too few
// vertices repeat to pay for a second set of indices.
culet_result weld_positions(context *ctx, const float *positions, uint32_t count,
                            index_array *firsts);

// The same for any keys, whose `size` is of whole words. It always fills `firsts`.
culet_result weld_keys(context *ctx, const void *keys, size_t size, uint32_t count,
                       index_array *firsts);

#endif
