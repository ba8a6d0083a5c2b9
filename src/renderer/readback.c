// Brings a view's pictures to the CPU.
#include "renderer/renderer.h"

enum { PIXEL_BYTES = 4 };

typedef struct image_copy {
    VkImage image;
    VkBuffer buffer;
    VkBufferImageCopy region;
} image_copy;

static culet_result record_image_copy(gpu_batch *batch, const void *args)
{
    const image_copy *copy = args;
    batch->gpu->vk.CmdCopyImageToBuffer(batch->commands, copy->image,
                                        use_traits_of(USE_COPY_READ)->layout, copy->buffer, 1,
                                        &copy->region);
    return CULET_OK;
}

static gpu_resource *image_of(const view_targets *targets, culet_output output)
{
    switch (output) {
    case CULET_RGBA8:
        return targets->color;
    case CULET_IDS:
        return targets->ids;
    default:
        return targets->depth;
    }
}

static culet_result submit_copy(frame *f, gpu_resource *image, readback *pending)
{
    TRY(frame_begin(f));
    TRY(gpu_create_buffer(f->gpu, "readback", MEMORY_READBACK,
                          (uint64_t)image->width * image->height * PIXEL_BYTES, &pending->buffer));
    graph_use_all(&f->graph, image, USE_COPY_READ);
    graph_use_all(&f->graph, pending->buffer, USE_COPY_WRITE);
    image_copy copy = {
        .image = image->image,
        .buffer = pending->buffer->buffer,
        .region = {.imageSubresource = {image->aspect, 0, 0, 1},
                   .imageExtent = {image->width, image->height, 1}},
    };
    graph_add_pass(&f->graph, "readback", record_image_copy, &copy, sizeof copy);
    graph_export(&f->graph, pending->buffer, USE_HOST_READ);
    TRY(frame_submit(f, VK_NULL_HANDLE));
    pending->submission = f->gpu->submitted;
    return CULET_OK;
}

static culet_result request(culet_renderer *r, culet_view handle, culet_output output,
                            culet_readback *ticket)
{
    view *v;
    size_t end;
    TRY(renderer_find_view(r, handle, &v));
    if ((unsigned)output > CULET_RAW_DEPTH)
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT, "there is no output %d", (int)output);
    gpu_resource *image = image_of(&v->targets, output);
    if (v->history.frame == 0 || (image && !image->states[0].has_contents))
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT, "view \"%s\" has no picture: render it first",
                    v->label);
    TRY(slots_reserve(&r->ctx, &r->readback_slots, 1, &end));
    TRY(ARRAY_EXTEND(&r->ctx, &r->readbacks, end));

    readback pending = {
        .output = output, .settings = v->history.settings, .projection = v->history.projection};
    culet_result result = image ? submit_copy(&r->frame, image, &pending) : CULET_OK;
    if (result != CULET_OK) {
        gpu_retire(&r->gpu, &pending.buffer);
        return result;
    }
    uint32_t slot = slots_take(&r->readback_slots);
    r->readbacks.items[slot] = pending;
    *ticket = SLOTS_HANDLE(culet_readback, &r->readback_slots, slot);
    return CULET_OK;
}

culet_readback culet_view_request(culet_renderer *r, culet_view handle, culet_output output)
{
    culet_readback ticket = {0};
    (void)request(r, handle, output, &ticket);
    return ticket;
}

static void unpack(const readback *done, unsigned char *pixels)
{
    const culet_rect *area = &done->settings.viewport;
    size_t width = done->settings.width;
    size_t count = width * done->settings.height;
    size_t row_bytes = (size_t)area->width * PIXEL_BYTES;
    if ((size_t)area->width * area->height < count)
        memset(pixels, 0, count * PIXEL_BYTES);
    for (size_t y = 0; done->buffer && y < area->height; y++)
        memcpy(pixels + ((area->y + y) * width + area->x) * PIXEL_BYTES,
               done->buffer->mapped + y * row_bytes, row_bytes);

    for (size_t i = 0; done->output == CULET_DEPTH && i < count; i++) {
        float depth; // the caller's memory need not be aligned
        memcpy(&depth, pixels + i * PIXEL_BYTES, PIXEL_BYTES);
        depth = camera_distance(&done->projection, depth);
        memcpy(pixels + i * PIXEL_BYTES, &depth, PIXEL_BYTES);
    }
}

culet_result culet_readback_take(culet_renderer *r, culet_readback ticket, culet_wait wait,
                                 void *pixels, size_t bytes)
{
    if (!r)
        return CULET_ERROR_ARGUMENT;
    TRY(SLOTS_CHECK(&r->ctx, &r->readback_slots, ticket));
    readback *pending = &r->readbacks.items[ticket.slot];
    if (pixels) {
        uint32_t width = pending->settings.width;
        uint32_t height = pending->settings.height;
        if (bytes / PIXEL_BYTES < (size_t)width * height)
            return FAIL(&r->ctx, CULET_ERROR_ARGUMENT,
                        "%zu bytes do not hold a picture of %ux%u, at 4 bytes a pixel", bytes,
                        width, height);
        TRY(gpu_reach(&r->gpu, pending->submission, wait));
        unpack(pending, pixels);
    }
    gpu_retire(&r->gpu, &pending->buffer);
    slots_revoke(&r->readback_slots, ticket.slot);
    slots_vacate(&r->readback_slots, ticket.slot);
    return CULET_OK;
}

culet_result culet_view_read(culet_renderer *r, culet_view handle, culet_output output,
                             void *pixels, size_t bytes)
{
    REQUIRE(r, "pixels", pixels || bytes == 0);
    culet_readback ticket;
    TRY(request(r, handle, output, &ticket));
    culet_result result = culet_readback_take(r, ticket, CULET_WAIT, pixels, bytes);
    if (result != CULET_OK)
        (void)culet_readback_take(r, ticket, CULET_POLL, NULL, 0);
    return result;
}
