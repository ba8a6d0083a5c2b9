// How the programs pass on a failure: as a culet_result, with its cause in a culet_error.
#ifndef APPS_FAILURE_H
#define APPS_FAILURE_H

#include "text.h"

#include <culet/culet.h>

// Returns from the calling function if `call` fails.
#define RETURN_IF_FAILED(call)                                                                     \
    do {                                                                                           \
        culet_result call_result = (call);                                                         \
        if (call_result != CULET_OK)                                                               \
            return call_result;                                                                    \
    } while (0)

// Each fills in `error` and returns its code.
PRINTF_LIKE(3)
culet_result fail_with(culet_error *error, culet_result code, const char *format, ...);
culet_result fail_out_of_memory(culet_error *error);
culet_result fail_in_renderer(culet_error *error, const culet_renderer *renderer);
culet_result fail_in_file(culet_error *error, const char *path, const culet_error *cause);

// Whether a picture needed more pages at once than the renderer has room for.
bool lacks_streaming_memory(const culet_error *error);

// Adds to the message of a failure.
PRINTF_LIKE(2) void failure_append(culet_error *error, const char *format, ...);

// Passes on the result of a call on the renderer, with the cause if it failed.
culet_result renderer_result(culet_result result, const culet_renderer *renderer,
                             culet_error *error);

#endif
