// Passes that copy between buffers.
#ifndef CULET_PASSES_COPY_H
#define CULET_PASSES_COPY_H

#include "passes/frame.h"

// Copies the regions in frame::copies from `first_region` on. With none, it adds nothing.
void add_copies(frame *f, const char *name, gpu_resource *from, gpu_resource *to,
                size_t first_region);

culet_result add_copy(frame *f, const char *name, gpu_resource *from, gpu_resource *to,
                      VkBufferCopy region);

#endif
