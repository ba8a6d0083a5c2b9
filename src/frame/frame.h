// What passes are added to: a frame that is being built.
#ifndef CULET_FRAME_FRAME_H
#define CULET_FRAME_FRAME_H

#include "frame/pipelines.h"
#include "frame/workspace.h"
#include "graph/graph.h"

#include "shared/passes.h"

enum { IMAGE_BINDINGS = SAMPLED_BINDINGS + STORAGE_BINDINGS };

typedef ARRAY(draw_command) direct_draw_array;
typedef ARRAY(VkBufferCopy) copy_array;

typedef struct frame {
    gpu_device *gpu;
    const scene *scene;
    pipeline_set pipelines;
    workspace work;
    graph graph;
    gpu_batch *batch;
    uint64_t unstaged_bytes; // uploaded other than through the batch's staging

    bool clips, is_panorama; // of the job whose passes are being added
    uint32_t lighting;       // its LIT_ flags

    gpu_resource *constant_buffer; // see upload/upload.h

    // What passes keep until they are recorded.
    direct_draw_array direct_draws;
    copy_array copies;
    byte_array constants;
} frame;

// A pipeline with its images and push constants.
typedef struct shader_call {
    VkPipeline pipeline;
    VkImageView images[IMAGE_BINDINGS];
    uint32_t push_bytes;
    unsigned char push[MAX_PUSH_BYTES];
} shader_call;

// `f` starts zeroed. Free it once the GPU is done with it.
void frame_init(frame *f, gpu_device *gpu, const scene *s);
void frame_free(frame *f);

// Starts a new batch with an empty graph.
culet_result frame_begin(frame *f);

// Records and submits the planned graph. `timestamps` is as for graph_record().
culet_result frame_submit(frame *f, VkQueryPool timestamps);

// Each declares a use by the pass that is added next. To read a table after the upload takes none.
VkDeviceAddress use_table(frame *f, table_kind which, use_kind kind);
VkDeviceAddress use_work(frame *f, work_buffer which, use_kind kind);
VkDeviceAddress use_staged(frame *f, gpu_staged staged, use_kind kind);
VkDeviceAddress use_saved_transforms(frame *f); // 0 if nothing has moved

// The array's size is negative, and so does not compile, if the arguments cannot be pushed.
#define CALL(f, pipeline, args)                                                                    \
    frame_call(f, pipeline, &(args),                                                               \
               sizeof(char[sizeof(args) <= MAX_PUSH_BYTES ? (int)sizeof(args) : -1]))
shader_call frame_call(frame *f, gpu_pipeline_desc pipeline, const void *push, size_t push_bytes);

// For shaders that have a say in clip planes or in a panorama's rays. Without, those cost nothing.
static inline gpu_pipeline_desc specialized(const frame *f, gpu_pipeline_desc pipeline)
{
    pipeline.clips = f->clips;
    pipeline.is_panorama = f->is_panorama;
    return pipeline;
}

// The same, for one that lights surfaces.
static inline gpu_pipeline_desc lit(const frame *f, gpu_pipeline_desc pipeline)
{
    pipeline.lighting = f->lighting;
    return specialized(f, pipeline);
}

// Each declares a use, and gives the call the image.
void bind_image(frame *f, shader_call *call, uint32_t binding, gpu_resource *image, use_kind kind);
void bind_mip(frame *f, shader_call *call, uint32_t binding, gpu_resource *image, uint32_t mip,
              use_kind kind);

culet_result record_call(gpu_batch *batch, VkPipelineBindPoint point, const shader_call *call);

// Adds a kernel with so many work groups, or as many as the device allows.
void add_dispatch(frame *f, const char *name, shader_call call, uint32_t work_groups);

// The same, with the work groups counted at `offset` in the counters.
void add_list_dispatch(frame *f, const char *name, shader_call call, size_t offset);

// The root is at 0.
static inline VkDeviceAddress constant_address(const frame *f, uint64_t offset)
{
    return f->constant_buffer->address + offset;
}

// More would fill no GPU better, and would let a count of threads overflow.
static inline uint32_t frame_work_groups(const frame *f)
{
    return MIN(f->gpu->info.max_work_groups, 1U << 20);
}

#endif
