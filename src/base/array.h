// Growable arrays. An edit reserves all it needs first, so that it cannot fail half done.
#ifndef CULET_BASE_ARRAY_H
#define CULET_BASE_ARRAY_H

#include "base/context.h"

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        union {                                                                                    \
            type *items;                                                                           \
            void *memory;                                                                          \
        };                                                                                         \
        size_t count, capacity;                                                                    \
    }

// Makes room for `total` items.
#define ARRAY_RESERVE(ctx, array, total)                                                           \
    array_reserve(ctx, &(array)->memory, &(array)->capacity, total, sizeof *(array)->items)

// Makes room for `extra` items more than there are.
#define ARRAY_RESERVE_MORE(ctx, array, extra) ARRAY_RESERVE(ctx, array, (array)->count + (extra))

// Makes the array at least `total` long; new items are zero.
#define ARRAY_EXTEND(ctx, array, total)                                                            \
    array_extend(ctx, &(array)->memory, &(array)->capacity, &(array)->count, total,                \
                 sizeof *(array)->items)

// The next item, in room that has been reserved.
#define ARRAY_NEXT(array) ((array)->items[(array)->count++])

#define ARRAY_FREE(ctx, array) memory_free(ctx, (array)->memory)

typedef ARRAY(uint32_t) index_array;
typedef ARRAY(uint64_t) key_array;
typedef ARRAY(unsigned char) byte_array;

culet_result array_reserve(context *ctx, void **memory, size_t *capacity, size_t total,
                           size_t size);
culet_result array_extend(context *ctx, void **memory, size_t *capacity, size_t *count,
                          size_t total, size_t size);

#endif
