#include "frame/copy.h"

typedef struct copy_pass {
    VkBuffer from, to;
    const copy_array *regions; // which may grow, and move, until the pass is recorded
    size_t first, count;
} copy_pass;

static culet_result record_copy(gpu_batch *batch, const void *args)
{
    const copy_pass *pass = args;
    batch->gpu->vk.CmdCopyBuffer(batch->commands, pass->from, pass->to, (uint32_t)pass->count,
                                 pass->regions->items + pass->first);
    return CULET_OK;
}

void add_copies(frame *f, const char *name, gpu_resource *from, gpu_resource *to,
                size_t first_region)
{
    if (first_region == f->copies.count)
        return;
    graph_use_all(&f->graph, from, USE_COPY_READ);
    graph_use_all(&f->graph, to, USE_COPY_WRITE);
    copy_pass pass = {from->buffer, to->buffer, &f->copies, first_region,
                      f->copies.count - first_region};
    graph_add_pass(&f->graph, name, record_copy, &pass, sizeof pass);
}

culet_result add_copy(frame *f, const char *name, gpu_resource *from, gpu_resource *to,
                      VkBufferCopy region)
{
    TRY(ARRAY_RESERVE_MORE(f->gpu->ctx, &f->copies, 1));
    ARRAY_NEXT(&f->copies) = region;
    add_copies(f, name, from, to, f->copies.count - 1);
    return CULET_OK;
}

culet_result add_buffer_readback(frame *f, gpu_resource *buffer, uint64_t bytes,
                                 gpu_resource **copy)
{
    if (bytes == 0)
        return CULET_OK;
    TRY(gpu_create_buffer(f->gpu, "readback", MEMORY_READBACK, bytes, copy));
    TRY(add_copy(f, "readback", buffer, *copy, (VkBufferCopy){.size = bytes}));
    graph_export(&f->graph, *copy, USE_HOST_READ);
    return CULET_OK;
}

typedef struct image_copy_pass {
    VkImage image;
    VkBuffer buffer;
    VkBufferImageCopy region;
    use_kind image_use;
} image_copy_pass;

static culet_result record_image_copy(gpu_batch *batch, const void *args)
{
    const image_copy_pass *pass = args;
    const vulkan_functions *vk = &batch->gpu->vk;
    VkImageLayout layout = use_traits_of(pass->image_use)->layout;
    if (pass->image_use == USE_COPY_READ)
        vk->CmdCopyImageToBuffer(batch->commands, pass->image, layout, pass->buffer, 1,
                                 &pass->region);
    else
        vk->CmdCopyBufferToImage(batch->commands, pass->buffer, pass->image, layout, 1,
                                 &pass->region);
    return CULET_OK;
}

static void add_image_copy(frame *f, gpu_resource *image, use_kind image_use, gpu_staged bytes,
                           culet_rect area)
{
    bool reads = image_use == USE_COPY_READ;
    graph_use_range(&f->graph, image, image_use, (subresources){0, 1, 0, 1});
    use_staged(f, bytes, reads ? USE_COPY_WRITE : USE_COPY_READ);
    image_copy_pass pass = {
        .image = image->image,
        .buffer = bytes.buffer->buffer,
        .region = {.bufferOffset = bytes.offset,
                   .imageSubresource = {image->aspect, 0, 0, 1},
                   .imageOffset = {(int32_t)area.x, (int32_t)area.y, 0},
                   .imageExtent = {area.width, area.height, 1}},
        .image_use = image_use,
    };
    graph_add_pass(&f->graph, reads ? "readback" : "upload", record_image_copy, &pass, sizeof pass);
}

void add_image_download(frame *f, gpu_resource *image, culet_rect area, gpu_staged texels)
{
    add_image_copy(f, image, USE_COPY_READ, texels, area);
}

culet_result add_image_readback(frame *f, gpu_resource *image, culet_rect area,
                                uint32_t texel_bytes, gpu_resource **copy)
{
    uint64_t bytes = (uint64_t)area.width * area.height * texel_bytes;
    TRY(gpu_create_buffer(f->gpu, "readback", MEMORY_READBACK, bytes, copy));
    add_image_download(f, image, (culet_rect){0, 0, area.width, area.height},
                       (gpu_staged){.buffer = *copy});
    graph_export(&f->graph, *copy, USE_HOST_READ);
    return CULET_OK;
}

void add_image_upload(frame *f, gpu_staged pixels, gpu_resource *image, culet_rect area)
{
    add_image_copy(f, image, USE_COPY_WRITE, pixels, area);
}

typedef struct fill_pass {
    VkBuffer buffer;
    uint64_t offset, bytes;
    uint32_t word;
} fill_pass;

static culet_result record_fill(gpu_batch *batch, const void *args)
{
    const fill_pass *pass = args;
    batch->gpu->vk.CmdFillBuffer(batch->commands, pass->buffer, pass->offset, pass->bytes,
                                 pass->word);
    return CULET_OK;
}

void add_fill(frame *f, const char *name, gpu_resource *buffer, uint64_t offset, uint64_t bytes,
              uint32_t word)
{
    graph_use_all(&f->graph, buffer, USE_COPY_WRITE);
    fill_pass pass = {buffer->buffer, offset, bytes, word};
    graph_add_pass(&f->graph, name, record_fill, &pass, sizeof pass);
}
