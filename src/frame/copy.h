// Passes that copy between buffers and images.
#ifndef CULET_FRAME_COPY_H
#define CULET_FRAME_COPY_H

#include "frame/frame.h"

// Copies the regions in frame::copies from `first_region` on. With none, it adds nothing.
void add_copies(frame *f, const char *name, gpu_resource *from, gpu_resource *to,
                size_t first_region);

culet_result add_copy(frame *f, const char *name, gpu_resource *from, gpu_resource *to,
                      VkBufferCopy region);

void add_fill(frame *f, const char *name, gpu_resource *buffer, uint64_t offset, uint64_t bytes,
              uint32_t word);

// Each makes `*copy`, which the CPU may read once the frame has finished. Of an image it takes as
// many of the finest mip's pixels as `area` has; of no bytes it makes nothing.
culet_result add_buffer_readback(frame *f, gpu_resource *buffer, uint64_t bytes,
                                 gpu_resource **copy);
culet_result add_image_readback(frame *f, gpu_resource *image, culet_rect area,
                                uint32_t texel_bytes, gpu_resource **copy);

// Copies an area of the finest mip into a buffer, with no padding.
void add_image_download(frame *f, gpu_resource *image, culet_rect area, gpu_staged texels);

// Fills an area of the finest mip.
void add_image_upload(frame *f, gpu_staged pixels, gpu_resource *image, culet_rect area);

#endif
