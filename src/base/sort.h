#ifndef CULET_BASE_SORT_H
#define CULET_BASE_SORT_H

#include "base/array.h"

// Sorts by the bits from `low_bit` up, in linear time. Keys that are equal there keep their order.
culet_result sort_keys(context *ctx, key_array *keys, uint32_t low_bit);

#endif
