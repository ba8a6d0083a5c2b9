// Counts each id's pixels in a hash table on the GPU. A kernel writes the entries that are in use
// straight to the host's memory, so nothing else is transferred.
#include "renderer/renderer.h"

#include "base/sort.h"
#include "frame/copy.h"

#include "shared/coverage.h"

#define JUNK 0xDEADBEEFU

// The table and the list both start with the count. Where memory is checked, the list is followed
// by three guards: its own, and copies of the two around the table.
enum { COUNT_BYTES = sizeof(uint32_t), ALL_GUARD_BYTES = 3 * GUARD_BYTES, ENTRIES_AN_ID = 2 };

_Static_assert(COUNT_BYTES + ENTRIES_AN_ID * sizeof(coverage_record) <= sizeof(instance_record),
               "the table fits a buffer wherever the instances do");

static void add_guards(frame *f, gpu_resource *hashed, gpu_resource *list)
{
    add_fill(f, "check_memory", list, 0, VK_WHOLE_SIZE, JUNK);
    add_fill(f, "check_memory", hashed->surround, 0, GUARD_BYTES, JUNK);
    add_fill(f, "check_memory", hashed->surround, GUARD_BYTES + hashed->bytes, GUARD_BYTES, JUNK);
    graph_use_all(&f->graph, hashed->surround, USE_COMPUTE_UPDATE); // for any stray write
    graph_add_pass(&f->graph, "check_memory", NULL, NULL, 0);
}

static culet_result add_guard_copies(frame *f, gpu_resource *hashed, gpu_resource *list)
{
    uint64_t last = list->bytes - GUARD_BYTES;
    TRY(add_copy(f, "check_memory", hashed->surround, list,
                 (VkBufferCopy){0, last - GUARD_BYTES, GUARD_BYTES}));
    return add_copy(f, "check_memory", hashed->surround, list,
                    (VkBufferCopy){GUARD_BYTES + hashed->bytes, last, GUARD_BYTES});
}

static culet_result check_guards(context *ctx, const gpu_resource *list)
{
    const uint32_t *words = (const void *)(list->mapped + list->bytes - ALL_GUARD_BYTES);
    for (size_t i = 0; i < ALL_GUARD_BYTES / sizeof *words; i++)
        if (words[i] != JUNK)
            return FAIL(ctx, CULET_ERROR_DEVICE, "a pass wrote outside the coverage buffers");
    return CULET_OK;
}

static culet_result add_kernels(frame *f, gpu_resource *ids, culet_rect area, gpu_resource *hashed,
                                gpu_resource *list)
{
    if (f->gpu->checks_memory)
        add_guards(f, hashed, list);
    add_fill(f, "coverage", hashed, 0, VK_WHOLE_SIZE, 0);
    coverage_args args = {
        .table = graph_use_all(&f->graph, hashed, USE_COMPUTE_UPDATE) + COUNT_BYTES,
        .origin = {area.x, area.y},
        .size = {area.width, area.height},
        .table_size = (uint32_t)(hashed->bytes / sizeof(coverage_record)),
    };
    shader_call call = CALL(f, KERNEL(coverage, count_pixels), args);
    bind_image(f, &call, 0, ids, USE_COMPUTE_SAMPLE);
    add_dispatch(f, "coverage", call,
                 divide_up(area.width, COVERAGE_COLUMNS) * divide_up(area.height, COVERAGE_ROWS));

    args.count = graph_use_all(&f->graph, hashed, USE_COMPUTE_UPDATE);
    args.list = graph_use_all(&f->graph, list, USE_COMPUTE_WRITE) + COUNT_BYTES;
    add_dispatch(f, "coverage", CALL(f, KERNEL(coverage, list_seen), args),
                 divide_up(args.table_size, WIDE_GROUP));
    TRY(add_copy(f, "coverage", hashed, list, (VkBufferCopy){.size = COUNT_BYTES}));
    if (f->gpu->checks_memory)
        TRY(add_guard_copies(f, hashed, list));
    graph_export(&f->graph, list, USE_HOST_READ);
    return CULET_OK;
}

static culet_result add_coverage(frame *f, const view_targets *targets, readback *pending)
{
    // Slots are never given back, so no earlier frame had more instances.
    uint64_t most_ids = MIN((uint64_t)pending->texels.width * pending->texels.height,
                            MAX(slots_end(&f->scene->instances.slots), 1));
    uint64_t bytes = most_ids * sizeof(coverage_record);
    gpu_resource *hashed;
    TRY(gpu_create_buffer(f->gpu, "coverage", MEMORY_READBACK,
                          COUNT_BYTES + bytes + (f->gpu->checks_memory ? ALL_GUARD_BYTES : 0),
                          &pending->buffer));
    TRY(gpu_create_buffer(f->gpu, "coverage", MEMORY_DEVICE, COUNT_BYTES + ENTRIES_AN_ID * bytes,
                          &hashed));
    culet_result result =
        add_kernels(f, picture_of(targets, CULET_IDS), pending->texels, hashed, pending->buffer);
    gpu_retire(f->gpu, &hashed);
    return result;
}

static culet_result hand_over(culet_renderer *r, const readback *from, key_array *order)
{
    const uint32_t *count = (const void *)from->buffer->mapped;
    const coverage_record *seen = (const void *)(count + 1);
    if (r->gpu.checks_memory)
        TRY(check_guards(&r->ctx, from->buffer));
    TRY(ARRAY_RESERVE(&r->ctx, order, *count));
    for (uint32_t i = 0; i < *count; i++)
        ARRAY_NEXT(order) = (uint64_t)seen[i].id << 32 | i;
    TRY(sort_keys(&r->ctx, order, 32));
    TRY(ARRAY_RESERVE(&r->ctx, &r->coverage, *count));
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
