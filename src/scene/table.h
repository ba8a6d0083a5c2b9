// An array of records that the CPU edits and the GPU mirrors. It remembers which rows have
// changed, at a cost that follows their number and not the table's size.
#ifndef CULET_SCENE_TABLE_H
#define CULET_SCENE_TABLE_H

#include "gpu/resource.h"

enum {
    TABLE_PAGE_ROWS = 64,
    PREFETCH_DISTANCE = 16, // rows ahead, in a loop over scattered ones
    CACHE_LINE = 64,
};

typedef struct table {
    const char *name;
    uint32_t stride; // a multiple of 4
    void *rows;      // within `memory`, at the start of a cache line, which an instance then fills
    size_t count;
    bool is_sparse; // its new rows are left as they are, and so take no memory until they are used
    byte_array memory;

    key_array changed;         // a word for each page, and in it a bit for each row
    index_array changed_pages; // those whose word is not 0

    gpu_resource *buffer;
    gpu_resource *outgrown; // holds the uploaded rows until a frame has copied them to `buffer`
    bool is_fresh;          // no frame has written to `buffer`
} table;

#define TABLE_ROW(type, table, index) ((type *)(table)->rows + (index))

void table_init(table *t, const char *name, uint32_t stride);
void table_free(gpu_device *gpu, table *t);

// Makes the table at least `count` rows long. New rows are zero unless it is sparse, and not
// marked.
culet_result table_extend(gpu_device *gpu, table *t, size_t count);

static inline void table_mark_page(table *t, uint32_t page, uint64_t rows)
{
    if (!t->changed.items[page])
        ARRAY_NEXT(&t->changed_pages) = page;
    t->changed.items[page] |= rows;
}

static inline void table_mark(table *t, uint32_t row)
{
    table_mark_page(t, row / TABLE_PAGE_ROWS, (uint64_t)1 << row % TABLE_PAGE_ROWS);
}

static inline void table_prefetch(const table *t, uint32_t row)
{
    __builtin_prefetch((const char *)t->rows + (size_t)row * t->stride);
}

void table_mark_range(table *t, uint32_t first, uint32_t count);

// Appends the changed rows' indices.
culet_result table_list_changes(context *ctx, const table *t, index_array *rows);

// Gives the table a buffer that holds all of its rows.
culet_result table_reserve_buffer(gpu_device *gpu, table *t);

// Forgets the changes, once a frame that uploads them has been submitted.
void table_commit(gpu_device *gpu, table *t);

#endif
