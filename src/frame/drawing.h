// What the passes that draw have in common.
#ifndef CULET_FRAME_DRAWING_H
#define CULET_FRAME_DRAWING_H

#include "frame/frame.h"

// Commands that the GPU has written, and where it has counted them.
typedef struct draw_list {
    VkBuffer commands, counters;
    uint64_t offset, count_offset;
    uint32_t room;
    bool is_multi_draw, has_no_indices;
} draw_list;

// The attachments and the geometry of a pass. Those that it lacks are zero.
typedef struct drawing {
    VkRenderingAttachmentInfo colors[MAX_COLORS], depth;
    uint32_t color_count;
    VkExtent2D size;
    culet_rect area; // all of it, if empty
    float snap, line_width;
    VkBuffer indices, positions;
} drawing;

drawing drawing_of_meshes(const frame *f, const job_record *job);

// An attachment whose use is a write is cleared. Colours are numbered as they are added.
void use_color(frame *f, drawing *d, gpu_resource *image, use_kind kind);
void use_depth(frame *f, drawing *d, gpu_resource *image, uint32_t layer, use_kind kind);

// Declares `room` commands from index `first` on, counted at `count_offset` in the counters.
draw_list use_draw_list(frame *f, work_buffer commands, uint32_t first, uint32_t room,
                        size_t count_offset);
draw_list use_blended_draws(frame *f, culet_topology topology);

static inline uint32_t draw_calls_of(const draw_list *list)
{
    return list->is_multi_draw ? list->room > 0 : list->room;
}

// Declares the ids, and the commands where the vertex shader needs them to find its ids.
draw_source use_draw_source(frame *f, work_buffer ids, work_buffer commands, bool is_indirect);

void begin_drawing(gpu_batch *batch, const drawing *d);

// The bound call's push constants start with a draw_source.
void record_draw_list(gpu_batch *batch, const draw_list *list);

// Adds a pass of one triangle that covers the attachments. With no pipeline, it only clears.
void add_fullscreen(frame *f, const char *name, const drawing *d, shader_call call,
                    VkRect2D scissor);

// No kernel may write the hardware's depth buffer. This gives it all of an image that is not 0.
void add_depth_copy(frame *f, const char *name, gpu_resource *from, gpu_resource *depth);

#endif
