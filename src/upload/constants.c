// The frame's constants.
#include "upload/upload.h"

#include "frame/copy.h"

enum {
    ALIGNMENT = 16,
    LARGEST_UPDATE = 1 << 16, // Vulkan's limit
};

culet_result constants_append(frame *f, const void *record, size_t bytes, uint64_t *offset)
{
    *offset = f->constants.count;
    TRY(ARRAY_EXTEND(f->gpu->ctx, &f->constants, *offset + round_up(bytes, ALIGNMENT)));
    if (bytes > 0)
        memcpy(f->constants.items + *offset, record, bytes);
    return CULET_OK;
}

#define POINT_TO_TABLE(kind, name, row) .name = s->tables[kind].buffer->address,
#define POINT_TO_SIDE_TABLE(kind, name, tag)                                                       \
    .name = {s->tables[kind].buffer->address, (uint32_t)s->tables[kind].count, 0},

culet_result constants_begin(frame *f)
{
    const scene *s = f->scene;
    const scene_root root = {.bins = f->work.bins,
                             .compute = f->work.compute,
                             .blended_room = s->bins.blended,
                             .solid_count = s->solids.count,
                             .page_room = f->work.page_room,
                             .listed_room = f->work.listed_room,
                             .frame = (uint32_t)s->frame,
                             .group_count = s->groups.count,
                             .has_lines_or_points = has_any_lines(&s->bins),
                             .max_work_groups = frame_work_groups(f),
                             .has_multi_draw = f->gpu->info.multi_draw,
                             SCENE_TABLES(POINT_TO_TABLE) SIDE_TABLES(POINT_TO_SIDE_TABLE)};
    uint64_t offset;
    f->constants.count = 0;
    return constants_append(f, &root, sizeof root, &offset);
}

typedef struct constants_pass {
    VkBuffer buffer;
    byte_array bytes;
} constants_pass;

static culet_result record_constants(gpu_batch *batch, const void *args)
{
    const constants_pass *pass = args;
    batch->gpu->vk.CmdUpdateBuffer(batch->commands, pass->buffer, 0, pass->bytes.count,
                                   pass->bytes.items);
    return CULET_OK;
}

culet_result add_constants(frame *f)
{
    TRY(gpu_reserve_buffer(f->gpu, "constants", MEMORY_DEVICE, f->constants.count,
                           &f->constant_buffer));
    if (f->constants.count > LARGEST_UPDATE) {
        gpu_staged staged;
        TRY(batch_stage(f->batch, f->constants.count, &staged));
        memcpy(staged.data, f->constants.items, f->constants.count);
        return add_copy(f, "upload", staged.buffer, f->constant_buffer,
                        (VkBufferCopy){staged.offset, 0, f->constants.count});
    }
    f->unstaged_bytes += f->constants.count;
    graph_use_all(&f->graph, f->constant_buffer, USE_COPY_WRITE);
    constants_pass pass = {f->constant_buffer->buffer, f->constants};
    graph_add_pass(&f->graph, "upload", record_constants, &pass, sizeof pass);
    return CULET_OK;
}
