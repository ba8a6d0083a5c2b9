// The fields of a file, written or read by one description, so that the two cannot drift apart.
// All are little-endian and padded to 4 bytes. The first failure is kept, and ends all later work.
#ifndef CULET_CAPTURE_STREAM_H
#define CULET_CAPTURE_STREAM_H

#include "base/array.h"

typedef struct stream {
    context *ctx;
    byte_array *out;                 // if it writes
    const unsigned char *start, *at; // if it reads
    size_t left;
    const char *section; // for messages
    culet_result failure;
} stream;

stream stream_writing(context *ctx, byte_array *out);
stream stream_reading(context *ctx, const void *bytes, size_t size);

// Fails the stream, naming the place, unless the condition holds.
void stream_expect(stream *s, bool condition, const char *otherwise);

// A section's four letters.
void stream_section(stream *s, const char *tag);

// A value that is a multiple of 4 bytes long. After a failure, reading gives zeros.
void stream_value(stream *s, void *value, size_t bytes);
#define STREAM(s, value) stream_value(s, &(value), sizeof(value))

void stream_flag(stream *s, bool *flag);

// Reading does not copy: it points into the stream's bytes. Writing NULL leaves zeros.
void stream_array(stream *s, const void **items, uint64_t count, size_t size);
void stream_text(stream *s, const char **text);

#endif
