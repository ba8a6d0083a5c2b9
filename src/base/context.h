// What every part of one renderer shares: where memory comes from and where failures go.
#ifndef CULET_BASE_CONTEXT_H
#define CULET_BASE_CONTEXT_H

#include <culet/culet.h>

#if defined(__GNUC__)
#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(__printf__, format_index, format_index + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Returns from the caller unless the call succeeds.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        culet_result tried_ = (call);                                                              \
        if (tried_ != CULET_OK)                                                                    \
            return tried_;                                                                         \
    } while (0)

// Records and logs the cause of a failure, and evaluates to its code.
#define FAIL(ctx, code, ...) (context_report(ctx, code, __VA_ARGS__), code)

typedef struct context {
    culet_allocator allocator;
    culet_logger logger;
    culet_error error;
} context;

// A zeroed allocator means the C library's.
context context_make(culet_allocator allocator, culet_logger logger);

PRINTF_LIKE(3) void context_report(context *ctx, culet_result code, const char *format, ...);

// As realloc, for `count` elements. A failure is reported, and leaves `memory` as it was.
void *memory_resize(context *ctx, void *memory, size_t count, size_t size);
void *memory_zeroed(context *ctx, size_t count, size_t size);
void memory_free(context *ctx, void *memory);

#endif
