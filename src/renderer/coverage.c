// The public calls that count each id's pixels in a view's picture.
#include "renderer/renderer.h"

#include "base/sort.h"
#include "renderer/id_counter.h"

static culet_result add_coverage(frame *f, const view_targets *targets, readback *pending)
{
    // Slots are never given back, so no earlier frame had more instances.
    uint64_t most_ids = MIN((uint64_t)pending->texels.width * pending->texels.height,
                            MAX(slots_end(&f->scene->instances.slots), 1));
    id_counter counter = {0};
    culet_result result = counter_begin(f, &counter, most_ids);
    if (result == CULET_OK) {
        counter_add(f, &counter, picture_of(targets, CULET_IDS), pending->texels);
        result = counter_end(f, &counter);
    }
    pending->buffer = counter.list;
    gpu_retire(f->gpu, &counter.table);
    return result;
}

static culet_result hand_over(culet_renderer *r, const readback *from, key_array *order)
{
    const coverage_record *seen;
    uint32_t count;
    TRY(counter_read(&r->gpu, from->buffer, &seen, &count));
    TRY(ARRAY_RESERVE(&r->ctx, order, count));
    for (uint32_t i = 0; i < count; i++)
        ARRAY_NEXT(order) = (uint64_t)seen[i].id << 32 | i;
    TRY(sort_keys(&r->ctx, order, 32));
    TRY(ARRAY_RESERVE(&r->ctx, &r->coverage, count));
    for (size_t i = 0; i < order->count; i++) {
        const coverage_record *s = &seen[(uint32_t)order->items[i]];
        uint32_t left = ~s->not_left, top = ~s->not_top;
        r->coverage.items[i] =
            (culet_coverage){s->id,
                             s->pixels,
                             {from->settings.viewport.x + left, from->settings.viewport.y + top,
                              s->right + 1 - left, s->bottom + 1 - top}};
    }
    return CULET_OK;
}

static culet_result request(culet_renderer *r, culet_view handle, const culet_area *area,
                            culet_readback *ticket)
{
    const readback asked = {.kind = READBACK_COVERAGE,
                            .output = CULET_IDS,
                            .area = area ? area_of(*area) : (culet_area){0}};
    return readback_request(r, handle, asked, add_coverage, ticket);
}

culet_readback culet_view_request_coverage(culet_renderer *r, culet_view handle,
                                           const culet_area *area)
{
    culet_readback ticket = {0};
    (void)request(r, handle, area, &ticket);
    return ticket;
}

culet_result culet_readback_take_coverage(culet_renderer *r, culet_readback ticket, culet_wait wait,
                                          culet_coverage_list *list)
{
    REQUIRE(r, "list", list);
    const readback *pending;
    TRY(readback_find(r, ticket, READBACK_COVERAGE, &pending));
    TRY(gpu_reach(&r->gpu, pending->submission, wait));
    key_array order = {0};
    culet_result result = pending->buffer ? hand_over(r, pending, &order) : CULET_OK;
    ARRAY_FREE(&r->ctx, &order);
    TRY(result);
    *list = (culet_coverage_list){r->coverage.items, order.count};
    readback_end(r, ticket);
    return CULET_OK;
}

culet_result culet_view_coverage(culet_renderer *r, culet_view handle, const culet_area *area,
                                 culet_coverage_list *list)
{
    REQUIRE(r, "list", list);
    culet_readback ticket;
    TRY(request(r, handle, area, &ticket));
    culet_result result = culet_readback_take_coverage(r, ticket, CULET_WAIT, list);
    readback_end(r, ticket);
    return result;
}
