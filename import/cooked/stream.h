// Little-endian fields, written or read by one description, so that the two cannot drift apart. Its
// checks hold both ways. The first failure is kept, and ends all later work: reading gives zeros.
#ifndef CULET_IMPORT_COOKED_STREAM_H
#define CULET_IMPORT_COOKED_STREAM_H

#include "base/arena.h"

#include <culet/culet.h>

typedef struct cooked_stream {
    import_arena *memory; // for what it reads; NULL if it writes
    uint8_t *bytes;       // its own
    size_t at, end;       // writing grows them as it needs
    const char *tag;      // of the section that it is in, or has failed in
    size_t start, outer_end;
    culet_result failure;
    const char *cause; // a constant
} cooked_stream;

static inline bool cooked_reads(const cooked_stream *s)
{
    return s->memory != NULL;
}

static inline bool cooked_is_sound(const cooked_stream *s)
{
    return s->failure == CULET_OK;
}

// Whether it is reading, and can rely on all that it has read.
static inline bool cooked_has_read(const cooked_stream *s)
{
    return cooked_reads(s) && cooked_is_sound(s);
}

// Each returns whether the stream is still sound.
bool cooked_fail(cooked_stream *s, culet_result code, const char *cause);

static inline bool cooked_expect(cooked_stream *s, bool condition, const char *otherwise)
{
    if (!condition)
        cooked_fail(s, CULET_ERROR_FORMAT, otherwise);
    return condition && cooked_is_sound(s);
}

static inline bool cooked_expect_memory(cooked_stream *s, bool has_room)
{
    if (!has_room)
        cooked_fail(s, CULET_ERROR_MEMORY, "out of memory");
    return has_room && cooked_is_sound(s);
}

// Frees its bytes, all of which must have been read.
void cooked_close(cooked_stream *s);

// Sections come in a fixed order, and each is read to its end.
void cooked_begin(cooked_stream *s, const char *tag);
void cooked_end(cooked_stream *s);

// The next bytes, to be read or filled; NULL after a failure.
uint8_t *cooked_take(cooked_stream *s, uint64_t size);

// ---- Numbers. All real ones are finite. ----

void cooked_uint(cooked_stream *s, uint32_t *value, size_t size);
void cooked_u32(cooked_stream *s, uint32_t *value);
void cooked_u64(cooked_stream *s, uint64_t *value);
void cooked_f32(cooked_stream *s, float *values, size_t count);
void cooked_f64(cooked_stream *s, double *values, size_t count);
void cooked_flag(cooked_stream *s, bool *flag);

// Each is below `count`; the second may be CULET_MODEL_NONE instead.
void cooked_index(cooked_stream *s, uint32_t *index, uint32_t count);
void cooked_optional_index(cooked_stream *s, uint32_t *index, uint32_t count);

// One byte, from 0 to `last`.
#define COOKED_ENUM(s, value, last) ((value) = cooked_choice(s, value, last))
uint32_t cooked_choice(cooked_stream *s, uint32_t value, uint32_t last);

// ---- Text. Reading leaves it in the stream's memory. ----

// NULL is written as "".
void cooked_text(cooked_stream *s, const char **text);

// NULL stays NULL.
void cooked_json(cooked_stream *s, const char **text);

// ---- Lists ----

// Fails unless the bytes that are left to read hold `least` for each of `count` records.
bool cooked_expect_bytes(cooked_stream *s, uint64_t count, size_t least);

// Reading checks that, and then makes room for them, zeroed. Writing returns `items`.
void *cooked_room(cooked_stream *s, const void *items, uint64_t count, size_t size, size_t least);

// A count of at most `limit`, and room for those records. After a failure, reading gives none.
#define COOKED_LIST(s, items, count, limit, least)                                                 \
    ((items) = cooked_list(s, items, &(count), limit, sizeof *(items), least))
void *cooked_list(cooked_stream *s, const void *items, uint32_t *count, uint32_t limit, size_t size,
                  size_t least);

// `count` elements of `width` numbers each, in a form that deflates well. Each returns the array.
const float *cooked_floats(cooked_stream *s, const float *items, uint64_t count, size_t width);
const uint32_t *cooked_u32s(cooked_stream *s, const uint32_t *items, uint64_t count, size_t width);
const uint16_t *cooked_u16s(cooked_stream *s, const uint16_t *items, uint64_t count, size_t width);

#endif
