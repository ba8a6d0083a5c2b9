#include "scene/table.h"

#include "base/maths.h"

#include <inttypes.h>

void table_init(table *t, const char *name, uint32_t stride)
{
    *t = (table){.name = name, .stride = stride};
}

void table_free(gpu_device *gpu, table *t)
{
    ARRAY_FREE(gpu->ctx, &t->memory);
    ARRAY_FREE(gpu->ctx, &t->changed);
    ARRAY_FREE(gpu->ctx, &t->changed_pages);
    gpu_retire(gpu, &t->buffer);
    gpu_retire(gpu, &t->outgrown);
}

culet_result table_extend(gpu_device *gpu, table *t, size_t count)
{
    if (count <= t->count)
        return CULET_OK;
    // Refused here, the edit fails. Refused at the upload, every later frame would.
    if (count > gpu->info.max_buffer_bytes / t->stride)
        return FAIL(gpu->ctx, CULET_ERROR_LIMIT,
                    "%zu %s need more than the %" PRIu64 " bytes that the device allows a buffer",
                    count, t->name, gpu->info.max_buffer_bytes);
    size_t pages = divide_up(count, TABLE_PAGE_ROWS);
    TRY(ARRAY_RESERVE(gpu->ctx, &t->changed_pages, pages));
    TRY(ARRAY_EXTEND(gpu->ctx, &t->changed, pages));
    size_t old_start = t->rows ? (size_t)((unsigned char *)t->rows - t->memory.items) : 0;
    size_t old_bytes = t->count * t->stride;
    TRY(ARRAY_RESERVE(gpu->ctx, &t->memory, count * t->stride + CACHE_LINE));
    size_t start = -(uintptr_t)t->memory.items % CACHE_LINE;
    if (start != old_start)
        memmove(t->memory.items + start, t->memory.items + old_start, old_bytes);
    if (!t->is_sparse)
        memset(t->memory.items + start + old_bytes, 0, count * t->stride - old_bytes);
    t->rows = t->memory.items + start;
    t->count = count;
    return CULET_OK;
}

void table_mark_range(table *t, uint32_t first, uint32_t count)
{
    for (uint32_t row = first, end = first + count; row < end;) {
        uint32_t start = row % TABLE_PAGE_ROWS;
        uint32_t length = MIN(TABLE_PAGE_ROWS - start, end - row);
        table_mark_page(t, row / TABLE_PAGE_ROWS,
                        UINT64_MAX >> (TABLE_PAGE_ROWS - length) << start);
        row += length;
    }
}

culet_result table_list_changes(context *ctx, const table *t, index_array *rows)
{
    for (size_t i = 0; i < t->changed_pages.count; i++) {
        uint32_t page = t->changed_pages.items[i];
        TRY(ARRAY_RESERVE_MORE(ctx, rows, TABLE_PAGE_ROWS));
        for (uint64_t bits = t->changed.items[page]; bits; bits &= bits - 1)
            ARRAY_NEXT(rows) = page * TABLE_PAGE_ROWS + lowest_bit(bits);
    }
    return CULET_OK;
}

culet_result table_reserve_buffer(gpu_device *gpu, table *t)
{
    uint64_t bytes = (uint64_t)t->count * t->stride;
    if (t->buffer && bytes <= t->buffer->bytes)
        return CULET_OK;
    gpu_resource *grown;
    TRY(gpu_create_buffer(gpu, t->name, MEMORY_DEVICE, gpu_grown_size(gpu, t->buffer, bytes),
                          &grown));
    grown->states[0].has_contents = true; // no row is read before it has been uploaded
    if (t->outgrown)
        gpu_retire(gpu, &t->buffer); // it was made for a frame that failed
    else
        t->outgrown = t->buffer;
    t->buffer = grown;
    t->is_fresh = true;
    return CULET_OK;
}

void table_commit(gpu_device *gpu, table *t)
{
    for (size_t i = 0; i < t->changed_pages.count; i++)
        t->changed.items[t->changed_pages.items[i]] = 0;
    t->changed_pages.count = 0;
    t->is_fresh = false;
    gpu_retire(gpu, &t->outgrown);
}
