#include "base/array.h"

#include <string.h>

culet_result array_reserve(context *ctx, void **memory, size_t *capacity, size_t total, size_t size)
{
    if (total <= *capacity)
        return CULET_OK;
    size_t grown = *capacity + *capacity / 2 + 8;
    if (grown < total)
        grown = total;
    void *resized = memory_resize(ctx, *memory, grown, size);
    if (!resized)
        return CULET_ERROR_MEMORY;
    *memory = resized;
    *capacity = grown;
    return CULET_OK;
}

culet_result array_extend(context *ctx, void **memory, size_t *capacity, size_t *count,
                          size_t total, size_t size)
{
    if (total <= *count)
        return CULET_OK;
    TRY(array_reserve(ctx, memory, capacity, total, size));
    memset((char *)*memory + *count * size, 0, (total - *count) * size);
    *count = total;
    return CULET_OK;
}
