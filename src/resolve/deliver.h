// Copies pictures into a window or a host's image.
#ifndef CULET_RESOLVE_DELIVER_H
#define CULET_RESOLVE_DELIVER_H

#include "frame/frame.h"
#include "view/view.h"

// An image that Culet does not own, and what it is to be given.
typedef struct delivery {
    gpu_resource *target;
    VkFormat format;
    culet_output output;
} delivery;

culet_result deliver_check_format(gpu_device *gpu, culet_output output, VkFormat format);

// Puts the views' latest pictures into the target. Whatever they do not cover is kept if it has
// contents, and else cleared.
void add_deliver(frame *f, const view *const *views, size_t count, delivery to);

#endif
