// Puts views' latest colours into an image that Culet does not own.
#ifndef CULET_PASSES_DELIVER_H
#define CULET_PASSES_DELIVER_H

#include "passes/frame.h"

// Whatever the views do not cover is kept if `target` has contents, and else cleared to black.
culet_result add_deliver(frame *f, const view *const *views, size_t count, gpu_resource *target,
                         VkFormat format);

#endif
