#include "failure.h"

#include <stdarg.h>
#include <string.h>

culet_result fail_with(culet_error *error, culet_result code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return error->code = code;
}

culet_result fail_out_of_memory(culet_error *error)
{
    return fail_with(error, CULET_ERROR_MEMORY, "out of memory");
}

culet_result fail_in_renderer(culet_error *error, const culet_renderer *renderer)
{
    *error = *culet_last_error(renderer);
    return error->code;
}

culet_result fail_in_file(culet_error *error, const char *path, const culet_error *cause)
{
    return fail_with(error, cause->code, "%s: %s", path, cause->message);
}

bool lacks_streaming_memory(const culet_error *error)
{
    return error->code == CULET_ERROR_LIMIT && strstr(error->message, "streaming_bytes");
}

void failure_append(culet_error *error, const char *format, ...)
{
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}

culet_result renderer_result(culet_result result, const culet_renderer *renderer,
                             culet_error *error)
{
    return result == CULET_OK ? CULET_OK : fail_in_renderer(error, renderer);
}
