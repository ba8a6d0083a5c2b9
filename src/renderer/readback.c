// The life of a readback, and that of a whole picture.
#include "renderer/renderer.h"

#include "frame/copy.h"
#include "view/outputs.h"

// Apart from its readback, since those move as they grow in number.
struct culet_picture {
    view_settings settings;
    culet_output output;
    const void *texels;
};

static uint32_t clamp_to(int64_t value, uint32_t most)
{
    return (uint32_t)MIN(MAX(value, 0), (int64_t)most);
}

static culet_rect texels_of(const readback *asked)
{
    const culet_rect *viewport = &asked->settings.viewport;
    if (asked->area.width == 0)
        return (culet_rect){0, 0, viewport->width, viewport->height};
    int64_t x = (int64_t)asked->area.x - viewport->x, y = (int64_t)asked->area.y - viewport->y;
    uint32_t left = clamp_to(x - asked->margin, viewport->width);
    uint32_t top = clamp_to(y - asked->margin, viewport->height);
    return (culet_rect){left, top,
                        clamp_to(x + asked->area.width + asked->margin, viewport->width) - left,
                        clamp_to(y + asked->area.height + asked->margin, viewport->height) - top};
}

static culet_result submit(frame *f, const view *v, readback_passes add_passes, readback *pending)
{
    TRY(frame_begin(f));
    TRY(add_passes(f, &v->targets, pending));
    TRY(graph_plan(&f->graph));
    TRY(frame_submit(f, VK_NULL_HANDLE));
    pending->submission = f->gpu->submitted;
    return CULET_OK;
}

culet_result readback_request(culet_renderer *r, culet_view handle, readback asked,
                              readback_passes add_passes, culet_readback *ticket)
{
    view *v;
    size_t end;
    TRY(renderer_find_view(r, handle, &v));
    TRY(renderer_check_picture(r, v, asked.output));
    TRY(slots_reserve(&r->ctx, &r->readback_slots, 1, &end));
    TRY(ARRAY_EXTEND(&r->ctx, &r->readbacks, end));

    asked.settings = v->history.settings;
    asked.texels = texels_of(&asked);
    culet_result result = asked.texels.width > 0 && asked.texels.height > 0
                              ? submit(&r->frame, v, add_passes, &asked)
                              : CULET_OK;
    if (result != CULET_OK) {
        gpu_retire(&r->gpu, &asked.buffer);
        return result;
    }
    uint32_t slot = slots_take(&r->readback_slots);
    r->readbacks.items[slot] = asked;
    *ticket = SLOTS_HANDLE(culet_readback, &r->readback_slots, slot);
    return CULET_OK;
}

culet_result readback_find(culet_renderer *r, culet_readback ticket, readback_kind kind,
                           const readback **found)
{
    static const char *const names[] = {"a picture", "a pick", "coverage"};
    TRY(SLOTS_CHECK(&r->ctx, &r->readback_slots, ticket));
    *found = &r->readbacks.items[ticket.slot];
    if ((*found)->kind != kind)
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT, "the readback is of %s, and not of %s",
                    names[(*found)->kind], names[kind]);
    return CULET_OK;
}

void readback_free(gpu_device *gpu, readback *pending)
{
    gpu_retire(gpu, &pending->buffer);
    memory_free(gpu->ctx, pending->opened);
    pending->opened = NULL;
}

void readback_end(culet_renderer *r, culet_readback ticket)
{
    if (!SLOTS_HOLD(&r->readback_slots, ticket))
        return;
    readback_free(&r->gpu, &r->readbacks.items[ticket.slot]);
    slots_revoke(&r->readback_slots, ticket.slot);
    slots_vacate(&r->readback_slots, ticket.slot);
}

culet_result renderer_check_picture(culet_renderer *r, const view *v, culet_output output)
{
    TRY(output_check(&r->ctx, output));
    if (v->history.frame == 0)
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT, "view \"%s\" has no picture: render it first",
                    v->label);
    if (view_has_pixels(&v->history.settings) && !picture_of(&v->targets, output))
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT, "view \"%s\" has no picture of %s: %s", v->label,
                    output_desc_of(output)->name,
                    v->drawer.draw            ? "the host draws it"
                    : output >= CULET_NORMALS ? "ask for that in its `outputs`, and render it"
                                              : "render it first");
    return CULET_OK;
}

static culet_result add_picture_copy(frame *f, const view_targets *targets, readback *pending)
{
    return add_image_readback(f, picture_of(targets, pending->output), pending->texels,
                              output_desc_of(pending->output)->texel_bytes, &pending->buffer);
}

static culet_result request(culet_renderer *r, culet_view handle, culet_output output,
                            culet_readback *ticket)
{
    const readback asked = {.kind = READBACK_PICTURE, .output = output};
    return readback_request(r, handle, asked, add_picture_copy, ticket);
}

culet_readback culet_view_request(culet_renderer *r, culet_view handle, culet_output output)
{
    culet_readback ticket = {0};
    (void)request(r, handle, output, &ticket);
    return ticket;
}

culet_result culet_readback_take(culet_renderer *r, culet_readback ticket, culet_wait wait,
                                 void *pixels, size_t bytes)
{
    if (!r)
        return CULET_ERROR_ARGUMENT;
    TRY(SLOTS_CHECK(&r->ctx, &r->readback_slots, ticket));
    if (pixels) {
        const readback *pending;
        TRY(readback_find(r, ticket, READBACK_PICTURE, &pending));
        TRY(output_check_room(&r->ctx, &pending->settings, pending->output, bytes));
        TRY(gpu_reach(&r->gpu, pending->submission, wait));
        output_unpack(&pending->settings, pending->output,
                      pending->buffer ? pending->buffer->mapped : NULL, pixels);
    }
    readback_end(r, ticket);
    return CULET_OK;
}

culet_result culet_readback_open(culet_renderer *r, culet_readback ticket, culet_wait wait,
                                 const culet_picture **picture)
{
    REQUIRE(r, "picture", picture);
    const readback *pending;
    TRY(readback_find(r, ticket, READBACK_PICTURE, &pending));
    TRY(gpu_reach(&r->gpu, pending->submission, wait));
    if (!pending->opened) {
        culet_picture *made = memory_zeroed(&r->ctx, 1, sizeof *made);
        if (!made)
            return CULET_ERROR_MEMORY;
        *made = (culet_picture){pending->settings, pending->output,
                                pending->buffer ? pending->buffer->mapped : NULL};
        r->readbacks.items[ticket.slot].opened = made;
    }
    *picture = pending->opened;
    return CULET_OK;
}

culet_result culet_picture_read(const culet_picture *picture, void *pixels, size_t bytes,
                                culet_error *error)
{
    context own = {0};
    culet_result result = picture && pixels
                              ? output_check_room(&own, &picture->settings, picture->output, bytes)
                              : FAIL(&own, CULET_ERROR_ARGUMENT, "picture or pixels is NULL");
    if (result == CULET_OK)
        output_unpack(&picture->settings, picture->output, picture->texels, pixels);
    else if (error)
        *error = own.error;
    return result;
}

culet_result culet_view_read(culet_renderer *r, culet_view handle, culet_output output,
                             void *pixels, size_t bytes)
{
    REQUIRE(r, "pixels", pixels || bytes == 0);
    culet_readback ticket;
    TRY(request(r, handle, output, &ticket));
    char nowhere; // NULL would discard the picture, rather than find that it has no room
    culet_result result =
        culet_readback_take(r, ticket, CULET_WAIT, pixels ? pixels : &nowhere, bytes);
    readback_end(r, ticket);
    return result;
}
