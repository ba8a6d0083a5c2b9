// Mirrors the tables' changed rows. Whole pages are copied, and a kernel scatters the other rows.
#include "upload/upload.h"

#include "frame/copy.h"
#include "scene/side_tables.h"

static culet_result keep_uploaded_rows(frame *f, const table *t)
{
    if (!t->outgrown)
        return CULET_OK;
    return add_copy(f, "upload", t->outgrown, t->buffer,
                    (VkBufferCopy){.size = t->outgrown->bytes});
}

// Shaders may read any row of a side table, and only those that are not 0 are uploaded.
static void clear_side_tables(frame *f)
{
    for (size_t i = 0; side_field_at(i); i++) {
        const table *t = &f->scene->tables[side_field_at(i)->kind];
        if (t->is_fresh)
            add_fill(f, "upload", t->buffer, 0, VK_WHOLE_SIZE, 0);
    }
}

static culet_result copy_pages(frame *f, const table *t, size_t pages)
{
    size_t page_bytes = (size_t)TABLE_PAGE_ROWS * t->stride;
    gpu_staged staged;
    TRY(batch_stage(f->batch, pages * page_bytes, &staged));
    size_t first_region = f->copies.count;
    uint64_t from = staged.offset;
    uint64_t end = UINT64_MAX; // of the last region
    for (size_t i = 0; i < t->changed_pages.count; i++) {
        uint32_t page = t->changed_pages.items[i];
        if (t->changed.items[page] != UINT64_MAX)
            continue;
        uint64_t to = page * page_bytes;
        if (to != end) {
            TRY(ARRAY_RESERVE_MORE(f->gpu->ctx, &f->copies, 1));
            ARRAY_NEXT(&f->copies) = (VkBufferCopy){from, to, 0};
        }
        f->copies.items[f->copies.count - 1].size += page_bytes;
        from += page_bytes;
        end = to + page_bytes;
    }
    for (size_t i = first_region; i < f->copies.count; i++) {
        const VkBufferCopy *region = &f->copies.items[i];
        memcpy(staged.buffer->mapped + region->srcOffset, (char *)t->rows + region->dstOffset,
               region->size);
    }
    add_copies(f, "upload", staged.buffer, t->buffer, first_region);
    return CULET_OK;
}

static inline void gather_rows(const table *t, const uint32_t *rows, size_t count, size_t stride,
                               unsigned char *packed)
{
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            table_prefetch(t, rows[i + PREFETCH_DISTANCE]);
        memcpy(packed + i * stride, (const char *)t->rows + rows[i] * stride, stride);
    }
}

static culet_result scatter_rows(frame *f, const table *t, size_t rows)
{
    gpu_staged indices;
    gpu_staged words;
    TRY(batch_stage(f->batch, rows * sizeof(uint32_t), &indices));
    TRY(batch_stage(f->batch, rows * t->stride, &words));
    uint32_t *listed = indices.data;
    size_t count = 0;
    for (size_t i = 0; i < t->changed_pages.count; i++) {
        uint32_t page = t->changed_pages.items[i];
        uint64_t bits = t->changed.items[page];
        for (bits = bits == UINT64_MAX ? 0 : bits; bits; bits &= bits - 1)
            listed[count++] = page * TABLE_PAGE_ROWS + lowest_bit(bits);
    }
    if (t->stride == sizeof(instance_record)) // the common case, compiled for its own size
        gather_rows(t, listed, count, sizeof(instance_record), words.data);
    else
        gather_rows(t, listed, count, t->stride, words.data);
    upload_args args = {
        .table = graph_use_all(&f->graph, t->buffer, USE_COMPUTE_WRITE),
        .rows = use_staged(f, indices, USE_COMPUTE_READ),
        .words = use_staged(f, words, USE_COMPUTE_READ),
        .row_count = (uint32_t)rows,
        .row_words = t->stride / 4,
    };
    add_dispatch(f, "upload", CALL(f, KERNEL(upload, scatter_rows), args),
                 divide_up(rows * args.row_words, WIDE_GROUP));
    return CULET_OK;
}

static culet_result upload_changes(frame *f, const table *t)
{
    size_t whole_pages = 0;
    size_t other_rows = 0;
    for (size_t i = 0; i < t->changed_pages.count; i++) {
        uint64_t bits = t->changed.items[t->changed_pages.items[i]];
        if (bits == UINT64_MAX)
            whole_pages++;
        else
            other_rows += count_bits(bits);
    }
    if (whole_pages > 0)
        TRY(copy_pages(f, t, whole_pages));
    return other_rows > 0 ? scatter_rows(f, t, other_rows) : CULET_OK;
}

_Static_assert(sizeof(culet_transform) == 64 && offsetof(culet_transform, basis) == 24,
               "scatter_transforms reads these bytes");

static void scatter_transforms(frame *f, gpu_resource *transforms, gpu_staged rows, size_t count)
{
    upload_args args = {
        .table = use_table(f, TABLE_INSTANCES, USE_COMPUTE_WRITE),
        .rows = use_staged(f, rows, USE_COMPUTE_READ),
        .words = graph_use_all(&f->graph, transforms, USE_COMPUTE_READ),
        .row_count = (uint32_t)count,
    };
    f->unstaged_bytes += transforms->bytes;
    add_dispatch(f, "upload", CALL(f, KERNEL(upload, scatter_transforms), args),
                 divide_up(count, WIDE_GROUP));
}

// Each of the three overrides those before it.
static culet_result upload_instances(frame *f)
{
    const scene *s = f->scene;
    for (size_t i = 0; i < s->moves.calls.count; i++) {
        logged_moves call = s->moves.calls.items[i];
        gpu_staged rows = {.buffer = call.buffer, .offset = call.count * sizeof(culet_transform)};
        scatter_transforms(f, call.buffer, rows, call.count);
    }
    TRY(upload_changes(f, &s->tables[TABLE_INSTANCES]));
    for (size_t i = 0; i < s->move_sets.sets.count; i++) {
        const move_set *set = &s->move_sets.sets.items[i];
        if (!set->is_pending)
            continue;
        gpu_staged rows;
        TRY(batch_stage(f->batch, set->rows.count * sizeof(uint32_t), &rows));
        memcpy(rows.data, set->rows.items, set->rows.count * sizeof(uint32_t));
        scatter_transforms(f, set->transforms, rows, set->rows.count);
    }
    return CULET_OK;
}

static void declare_reads(frame *f, gpu_resource *buffer)
{
    graph_use_all(&f->graph, buffer, USE_COMPUTE_READ);
    graph_use_all(&f->graph, buffer, USE_VERTEX_READ);
    graph_use_all(&f->graph, buffer, USE_FRAGMENT_READ);
}

// Stands for all the passes that reach the scene through its root.
static void publish_tables(frame *f)
{
    for (table_kind kind = 0; kind < TABLE_COUNT; kind++)
        declare_reads(f, f->scene->tables[kind].buffer);
    declare_reads(f, f->constant_buffer);
    use_table(f, TABLE_INDICES, USE_INDICES);
    use_table(f, TABLE_POSITIONS, USE_VERTICES);
    graph_add_pass(&f->graph, "upload", NULL, NULL, 0);
}

culet_result add_upload(frame *f)
{
    const table *tables = f->scene->tables;
    TRY(add_constants(f));
    clear_side_tables(f);
    for (table_kind kind = 0; kind < TABLE_COUNT; kind++)
        TRY(keep_uploaded_rows(f, &tables[kind]));
    for (table_kind kind = 0; kind < TABLE_COUNT; kind++)
        if (kind != TABLE_INSTANCES)
            TRY(upload_changes(f, &tables[kind]));
    TRY(add_save_transforms(f));
    TRY(upload_instances(f));
    add_textures(f);
    TRY(add_deform(f));
    TRY(add_fit_groups(f));
    publish_tables(f);
    return CULET_OK;
}
