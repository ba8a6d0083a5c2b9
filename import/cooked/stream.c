#include "cooked/stream.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char ends_early[] = "ends before its last field";
static const char is_not_finite[] = "has a number that is not finite";

bool cooked_fail(cooked_stream *s, culet_result code, const char *cause)
{
    if (cooked_is_sound(s)) {
        s->failure = code;
        s->cause = cause;
    }
    return false;
}

// ---- Bytes --------------------------------------------------------------------------------------

static bool grow(cooked_stream *s, uint64_t more)
{
    uint64_t size = 2 * (uint64_t)s->at + more + 256;
    uint8_t *bytes = size == (size_t)size ? realloc(s->bytes, (size_t)size) : NULL;
    if (bytes) {
        s->bytes = bytes;
        s->end = (size_t)size;
    }
    return cooked_expect_memory(s, bytes != NULL);
}

static inline uint8_t *take(cooked_stream *s, uint64_t size)
{
    if (!cooked_is_sound(s) ||
        (size > s->end - s->at &&
         !(cooked_reads(s) ? cooked_expect(s, false, ends_early) : grow(s, size))))
        return NULL;
    s->at += (size_t)size;
    return s->bytes + s->at - size;
}

uint8_t *cooked_take(cooked_stream *s, uint64_t size)
{
    return take(s, size);
}

static void expect_end(cooked_stream *s)
{
    cooked_expect(s, !cooked_reads(s) || s->at == s->end, "goes on after its last field");
}

void cooked_close(cooked_stream *s)
{
    expect_end(s);
    free(s->bytes);
    s->bytes = NULL;
    s->at = s->end = 0;
}

// ---- Numbers ------------------------------------------------------------------------------------

static inline void store(uint8_t *bytes, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static inline uint64_t pass(cooked_stream *s, uint64_t value, size_t size)
{
    uint8_t *bytes = take(s, size);
    if (!cooked_reads(s)) {
        if (bytes)
            store(bytes, value, size);
        return value;
    }
    value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

void cooked_uint(cooked_stream *s, uint32_t *value, size_t size)
{
    *value = (uint32_t)pass(s, *value, size);
    cooked_expect(s, (uint64_t)*value >> 8 * size == 0, "has a number too large for its field");
}

void cooked_u32(cooked_stream *s, uint32_t *value)
{
    *value = (uint32_t)pass(s, *value, sizeof *value);
}

void cooked_u64(cooked_stream *s, uint64_t *value)
{
    *value = pass(s, *value, sizeof *value);
}

void cooked_f32(cooked_stream *s, float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        bits = (uint32_t)pass(s, bits, sizeof bits);
        memcpy(&values[i], &bits, sizeof bits);
        cooked_expect(s, isfinite(values[i]), is_not_finite);
    }
}

void cooked_f64(cooked_stream *s, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        bits = pass(s, bits, sizeof bits);
        memcpy(&values[i], &bits, sizeof bits);
        cooked_expect(s, isfinite(values[i]), is_not_finite);
    }
}

uint32_t cooked_choice(cooked_stream *s, uint32_t value, uint32_t last)
{
    value = (uint32_t)pass(s, value, 1);
    return cooked_expect(s, value <= last, "has a choice that the format lacks") ? value : 0;
}

void cooked_flag(cooked_stream *s, bool *flag)
{
    *flag = cooked_choice(s, *flag, 1);
}

void cooked_optional_index(cooked_stream *s, uint32_t *index, uint32_t count)
{
    cooked_u32(s, index);
    cooked_expect(s, *index < count || *index == UINT32_MAX, "refers to what the file lacks");
}

void cooked_index(cooked_stream *s, uint32_t *index, uint32_t count)
{
    cooked_u32(s, index);
    cooked_expect(s, *index < count, "refers to what the file lacks");
}

// ---- Sections -----------------------------------------------------------------------------------

void cooked_begin(cooked_stream *s, const char *tag)
{
    uint8_t *found = take(s, 4);
    if (!found)
        return;
    s->tag = tag;
    if (!cooked_reads(s))
        memcpy(found, tag, 4);
    cooked_expect(s, memcmp(found, tag, 4) == 0, "is missing");
    uint64_t size = pass(s, 0, sizeof size);
    s->start = s->at;
    s->outer_end = s->end;
    if (cooked_reads(s) && cooked_expect(s, size <= s->end - s->at, "is longer than the tables"))
        s->end = s->at + (size_t)size;
}

void cooked_end(cooked_stream *s)
{
    expect_end(s);
    if (!cooked_is_sound(s))
        return;
    if (cooked_reads(s))
        s->end = s->outer_end;
    else
        store(s->bytes + s->start - sizeof(uint64_t), s->at - s->start, sizeof(uint64_t));
    s->tag = NULL;
}

// ---- Text ---------------------------------------------------------------------------------------

static void check_text(cooked_stream *s, const char *text, size_t length)
{
    json_t *string = json_stringn(text, length);
    cooked_expect(s, string && strlen(text) == length, "has text that is not UTF-8");
    json_decref(string);
}

void cooked_text(cooked_stream *s, const char **text)
{
    uint32_t length = *text ? (uint32_t)strlen(*text) : 0;
    cooked_u32(s, &length);
    uint8_t *bytes = length > 0 ? take(s, length) : NULL;
    if (cooked_reads(s)) {
        char *copy = bytes ? import_arena_alloc(s->memory, (size_t)length + 1, 1) : NULL;
        cooked_expect_memory(s, copy || !bytes);
        *text = copy ? memcpy(copy, bytes, length) : "";
    } else if (bytes && *text) {
        memcpy(bytes, *text, length);
    }
    if (*text && length > 0 && cooked_is_sound(s))
        check_text(s, *text, length);
}

void cooked_json(cooked_stream *s, const char **text)
{
    cooked_text(s, text);
    if (*text && !**text)
        *text = NULL;
    if (!*text || !cooked_has_read(s))
        return;
    json_t *json =
        json_loads(*text, JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    cooked_expect(s, json != NULL, "has extras that are not JSON");
    json_decref(json);
}

// ---- Lists --------------------------------------------------------------------------------------

bool cooked_expect_bytes(cooked_stream *s, uint64_t count, size_t least)
{
    return cooked_expect(s, count <= (s->end - s->at) / least, "counts more than it holds");
}

void *cooked_room(cooked_stream *s, const void *items, uint64_t count, size_t size, size_t least)
{
    if (!cooked_reads(s))
        return (void *)items;
    if (!cooked_expect_bytes(s, count, least))
        return NULL;
    void *room = import_arena_alloc(s->memory, (size_t)count, size);
    cooked_expect_memory(s, room != NULL);
    return room;
}

void *cooked_list(cooked_stream *s, const void *items, uint32_t *count, uint32_t limit, size_t size,
                  size_t least)
{
    cooked_u32(s, count);
    cooked_expect(s, *count <= limit, "counts more than Culet's limit");
    void *room = cooked_room(s, items, *count, size, least);
    if (cooked_reads(s) && !room)
        *count = 0;
    return room;
}

// ---- Arrays -------------------------------------------------------------------------------------

// Each number is stored as what its bits add to the same one of the element before. The lowest
// bytes of all come first, then the next, and so on.

static inline uint32_t word_at(const uint8_t *words, size_t index, size_t size)
{
    uint16_t half;
    uint32_t word;
    memcpy(size == sizeof half ? (void *)&half : &word, words + index * size, size);
    return size == sizeof half ? half : word;
}

static inline void split(uint8_t *planes, const uint8_t *words, size_t count, size_t width,
                         size_t size)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t step = word_at(words, i, size) - (i < width ? 0 : word_at(words, i - width, size));
        for (size_t k = 0; k < size; k++)
            planes[k * count + i] = (uint8_t)(step >> 8 * k);
    }
}

static inline void join(uint8_t *words, const uint8_t *planes, size_t count, size_t width,
                        size_t size)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t word = i < width ? 0 : word_at(words, i - width, size);
        for (size_t k = 0; k < size; k++)
            word += (uint32_t)planes[k * count + i] << 8 * k;
        uint16_t half = (uint16_t)word;
        memcpy(words + i * size, size == sizeof half ? (void *)&half : &word, size);
    }
}

static inline const void *pass_array(cooked_stream *s, const void *items, uint64_t count,
                                     size_t width, size_t size)
{
    void *words = cooked_room(s, items, count * width, size, size);
    uint8_t *planes = take(s, count * width * size);
    if (planes && cooked_reads(s))
        join(words, planes, (size_t)count * width, width, size);
    else if (planes)
        split(planes, words, (size_t)count * width, width, size);
    return words;
}

const uint32_t *cooked_u32s(cooked_stream *s, const uint32_t *items, uint64_t count, size_t width)
{
    return pass_array(s, items, count, width, sizeof *items);
}

const uint16_t *cooked_u16s(cooked_stream *s, const uint16_t *items, uint64_t count, size_t width)
{
    return pass_array(s, items, count, width, sizeof *items);
}

const float *cooked_floats(cooked_stream *s, const float *items, uint64_t count, size_t width)
{
    items = pass_array(s, items, count, width, sizeof *items);
    bool are_finite = true;
    for (size_t i = 0, end = cooked_is_sound(s) ? (size_t)count * width : 0; i < end; i++)
        are_finite &= isfinite(items[i]) != 0;
    cooked_expect(s, are_finite, is_not_finite);
    return items;
}
