// Counts each id's pixels in a hash table on the GPU. A kernel writes the entries that are in use
// straight to the host's memory, so nothing else is transferred.
#ifndef CULET_RENDERER_ID_COUNTER_H
#define CULET_RENDERER_ID_COUNTER_H

#include "frame/frame.h"

#include "shared/coverage.h"

// The caller retires both, whether or not a call has failed.
typedef struct id_counter {
    gpu_resource *table, *list;
} id_counter;

// These three add passes, to one frame or to several.
culet_result counter_begin(frame *f, id_counter *counter, uint64_t most_ids);
void counter_add(frame *f, const id_counter *counter, gpu_resource *ids, culet_rect area);
culet_result counter_end(frame *f, const id_counter *counter);

// Once the GPU has finished those. The records are in no order.
culet_result counter_read(const gpu_device *gpu, const gpu_resource *list,
                          const coverage_record **records, uint32_t *count);

#endif
