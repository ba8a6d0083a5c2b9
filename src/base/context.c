#include "base/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *resize_with_libc(void *user, void *memory, size_t bytes)
{
    (void)user;
    if (bytes > 0)
        return realloc(memory, bytes);
    free(memory);
    return NULL;
}

context context_make(culet_allocator allocator, culet_logger logger)
{
    if (!allocator.resize)
        allocator.resize = resize_with_libc;
    return (context){.allocator = allocator, .logger = logger};
}

void context_report(context *ctx, culet_result code, const char *format, ...)
{
    // Formatted aside, so that a message may quote the one before it.
    culet_error error = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    ctx->error = error;
    if (ctx->logger.write)
        ctx->logger.write(ctx->logger.user, CULET_LOG_ERROR, error.message);
}

void *memory_resize(context *ctx, void *memory, size_t count, size_t size)
{
    void *resized = NULL;
    if (count <= PTRDIFF_MAX / size)
        resized = ctx->allocator.resize(ctx->allocator.user, memory, (count ? count : 1) * size);
    if (!resized)
        context_report(ctx, CULET_ERROR_MEMORY, "out of memory for %zu x %zu bytes", count, size);
    return resized;
}

void *memory_zeroed(context *ctx, size_t count, size_t size)
{
    void *memory = memory_resize(ctx, NULL, count, size);
    if (memory)
        memset(memory, 0, count * size);
    return memory;
}

void memory_free(context *ctx, void *memory)
{
    if (memory)
        ctx->allocator.resize(ctx->allocator.user, memory, 0);
}
