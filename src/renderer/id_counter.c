#include "renderer/id_counter.h"

#include "frame/copy.h"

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

culet_result counter_begin(frame *f, id_counter *counter, uint64_t most_ids)
{
    uint64_t bytes = most_ids * sizeof(coverage_record);
    TRY(gpu_create_buffer(f->gpu, "coverage", MEMORY_READBACK,
                          COUNT_BYTES + bytes + (f->gpu->checks_memory ? ALL_GUARD_BYTES : 0),
                          &counter->list));
    TRY(gpu_create_buffer(f->gpu, "coverage", MEMORY_DEVICE, COUNT_BYTES + ENTRIES_AN_ID * bytes,
                          &counter->table));
    if (f->gpu->checks_memory)
        add_guards(f, counter->table, counter->list);
    add_fill(f, "coverage", counter->table, 0, VK_WHOLE_SIZE, 0);
    return CULET_OK;
}

static coverage_args use_counter(frame *f, const id_counter *counter)
{
    VkDeviceAddress count = graph_use_all(&f->graph, counter->table, USE_COMPUTE_UPDATE);
    return (coverage_args){
        .table = count + COUNT_BYTES,
        .count = count,
        .table_size = (uint32_t)(counter->table->bytes / sizeof(coverage_record)),
    };
}

void counter_add(frame *f, const id_counter *counter, gpu_resource *ids, culet_rect area)
{
    coverage_args args = use_counter(f, counter);
    args.origin = (uint2){area.x, area.y};
    args.size = (uint2){area.width, area.height};
    shader_call call = CALL(f, KERNEL(coverage, count_pixels), args);
    bind_image(f, &call, 0, ids, USE_COMPUTE_SAMPLE);
    add_dispatch(f, "coverage", call,
                 divide_up(area.width, COVERAGE_COLUMNS) * divide_up(area.height, COVERAGE_ROWS));
}

culet_result counter_end(frame *f, const id_counter *counter)
{
    coverage_args args = use_counter(f, counter);
    args.list = graph_use_all(&f->graph, counter->list, USE_COMPUTE_WRITE) + COUNT_BYTES;
    add_dispatch(f, "coverage", CALL(f, KERNEL(coverage, list_seen), args),
                 divide_up(args.table_size, WIDE_GROUP));
    TRY(add_copy(f, "coverage", counter->table, counter->list,
                 (VkBufferCopy){.size = COUNT_BYTES}));
    if (f->gpu->checks_memory)
        TRY(add_guard_copies(f, counter->table, counter->list));
    graph_export(&f->graph, counter->list, USE_HOST_READ);
    return CULET_OK;
}

culet_result counter_read(const gpu_device *gpu, const gpu_resource *list,
                          const coverage_record **records, uint32_t *count)
{
    memcpy(count, list->mapped, COUNT_BYTES);
    *records = (const void *)(list->mapped + COUNT_BYTES);
    return gpu->checks_memory ? check_guards(gpu->ctx, list) : CULET_OK;
}
