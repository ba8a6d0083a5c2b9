// Buffers that meshoptimizer has compressed. Any thread may call these, and `error` may be NULL.
#ifndef CULET_IMPORT_DECODE_MESHOPT_H
#define CULET_IMPORT_DECODE_MESHOPT_H

#include <culet/culet.h>

typedef enum meshopt_mode { MESHOPT_ATTRIBUTES, MESHOPT_TRIANGLES, MESHOPT_INDICES } meshopt_mode;

typedef enum meshopt_filter {
    MESHOPT_NO_FILTER,
    MESHOPT_OCTAHEDRAL,
    MESHOPT_QUATERNION,
    MESHOPT_EXPONENTIAL,
    MESHOPT_COLOR,
} meshopt_filter;

typedef struct meshopt_buffer {
    const uint8_t *bytes;
    size_t length;
    size_t count, stride; // of the decoded elements
    meshopt_mode mode;
    meshopt_filter filter;
} meshopt_buffer;

// Checks that mode, filter, stride and count suit each other, and that so few bytes can hold so
// many elements. If so, count * stride bytes are in proportion to the input and safe to ask for.
culet_result meshopt_check(const meshopt_buffer *buffer, culet_error *error);

// Checks the buffer and writes count * stride bytes to `elements`, which is aligned to 4 bytes.
culet_result meshopt_decode(const meshopt_buffer *buffer, void *elements, culet_error *error);

#endif
