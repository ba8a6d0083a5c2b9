#include "passes/copy.h"

typedef struct copy_job {
    VkBuffer from, to;
    const copy_array *regions; // which may grow, and move, until the pass is recorded
    size_t first, count;
} copy_job;

static culet_result record_copy(gpu_batch *batch, const void *args)
{
    const copy_job *job = args;
    batch->gpu->vk.CmdCopyBuffer(batch->commands, job->from, job->to, (uint32_t)job->count,
                                 job->regions->items + job->first);
    return CULET_OK;
}

void add_copies(frame *f, const char *name, gpu_resource *from, gpu_resource *to,
                size_t first_region)
{
    if (first_region == f->copies.count)
        return;
    graph_use_all(&f->graph, from, USE_COPY_READ);
    graph_use_all(&f->graph, to, USE_COPY_WRITE);
    copy_job job = {from->buffer, to->buffer, &f->copies, first_region,
                    f->copies.count - first_region};
    graph_add_pass(&f->graph, name, record_copy, &job, sizeof job);
}

culet_result add_copy(frame *f, const char *name, gpu_resource *from, gpu_resource *to,
                      VkBufferCopy region)
{
    TRY(ARRAY_RESERVE_MORE(f->gpu->ctx, &f->copies, 1));
    ARRAY_NEXT(&f->copies) = region;
    add_copies(f, name, from, to, f->copies.count - 1);
    return CULET_OK;
}
