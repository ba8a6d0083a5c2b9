#include "assimp/reader.h"

#include "model/values.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool assimp_fail(assimp_reader *reader, culet_result code, const char *format, ...)
{
    if (assimp_failed(reader))
        return false;
    reader->failure.code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->failure.cause, sizeof reader->failure.cause, format, arguments);
    va_end(arguments);
    return false;
}

bool assimp_out_of_memory(assimp_reader *reader)
{
    return assimp_fail(reader, CULET_ERROR_MEMORY, "out of memory");
}

bool assimp_within_limit(assimp_reader *reader, uint64_t count, uint64_t limit, const char *what)
{
    return count <= limit ||
           assimp_fail(reader, CULET_ERROR_LIMIT, "has %" PRIu64 " %s; the limit is %" PRIu64,
                       count, what, limit);
}

static void *allocate(assimp_reader *reader, import_arena *arena, size_t count, size_t size)
{
    void *memory = assimp_failed(reader) ? NULL : import_arena_alloc(arena, count, size);
    if (!memory)
        assimp_out_of_memory(reader);
    return memory;
}

void *assimp_keep(assimp_reader *reader, size_t count, size_t size)
{
    return allocate(reader, &reader->model->memory, count, size);
}

void *assimp_scratch(assimp_reader *reader, size_t count, size_t size)
{
    return allocate(reader, reader->scratch, count, size);
}

void assimp_clean_text(const char *text, char *to)
{
    while (*text) {
        const char *start = text;
        bool is_valid = utf8_next(&text) != UTF8_REPLACEMENT;
        size_t length = is_valid ? (size_t)(text - start) : 3;
        memcpy(to, is_valid ? start : "\xEF\xBF\xBD", length);
        if (*to == ASSIMP_KEPT_SPACE)
            *to = ' ';
        to += length;
    }
    *to = '\0';
}

const char *assimp_keep_text(assimp_reader *reader, const char *text)
{
    char *copy = *text ? assimp_keep(reader, 3 * strlen(text) + 1, 1) : NULL;
    if (copy)
        assimp_clean_text(text, copy);
    return copy ? copy : "";
}

uint32_t assimp_find(const json_t *table, const void *key, size_t size)
{
    const json_t *place = json_object_getn(table, key, size);
    return place ? (uint32_t)json_integer_value(place) : MODEL_NONE;
}

uint32_t assimp_intern(assimp_reader *reader, json_t *table, const void *key, size_t size,
                       uint32_t next)
{
    if (!json_object_getn(table, key, size) &&
        json_object_setn_new_nocheck(table, key, size, json_integer(next)) != 0)
        assimp_out_of_memory(reader);
    return assimp_find(table, key, size);
}

void assimp_omit(assimp_reader *reader, model_effect effect, const char *format, ...)
{
    char phrase[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase, sizeof phrase, format, arguments);
    va_end(arguments);
    if (!model_omit(reader->model, effect, phrase))
        assimp_out_of_memory(reader);
}

model_affine assimp_affine(const struct aiMatrix4x4 *matrix)
{
    const struct aiMatrix4x4 m = *matrix;
    return (model_affine){{{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}},
                          {m.a4, m.b4, m.c4}};
}

model_affine assimp_from_z_up(double scale)
{
    return (model_affine){.axes = {{scale, 0, 0}, {0, 0, -scale}, {0, scale, 0}}};
}

float assimp_linear(float value)
{
    value = model_clamp(value, 0, 1);
    return value <= 0.04045F ? value / 12.92F : fminf(powf((value + 0.055F) / 1.055F, 2.4F), 1);
}

bool assimp_ends_with(const char *text, const char *ending)
{
    size_t length = strlen(text), count = strlen(ending);
    for (size_t i = 0; i < count && count <= length; i++) {
        char c = text[length - count + i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != ending[i])
            return false;
    }
    return count <= length;
}
