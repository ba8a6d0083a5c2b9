#include "renderer/capture/stream.h"

#include "base/maths.h"

stream stream_writing(context *ctx, byte_array *out)
{
    return (stream){.ctx = ctx, .out = out, .section = "head"};
}

stream stream_reading(context *ctx, const void *bytes, size_t size)
{
    return (stream){.ctx = ctx, .start = bytes, .at = bytes, .left = size, .section = "head"};
}

void stream_expect(stream *s, bool condition, const char *otherwise)
{
    if (!condition && s->failure == CULET_OK)
        s->failure =
            FAIL(s->ctx, CULET_ERROR_FORMAT, "the capture's %s section, at byte %zu: %s",
                 s->section, s->out ? s->out->count : (size_t)(s->at - s->start), otherwise);
}

static void append(stream *s, const void *items, size_t bytes)
{
    size_t start = s->out->count;
    if (s->failure == CULET_OK)
        s->failure = ARRAY_EXTEND(s->ctx, s->out, start + round_up(bytes, 4));
    if (s->failure == CULET_OK && items)
        memcpy(s->out->items + start, items, bytes);
}

void stream_array(stream *s, const void **items, uint64_t count, size_t size)
{
    if (s->out) {
        append(s, *items, count * size);
        return;
    }
    stream_expect(s, count <= s->left / 4 * 4 / size, "it runs past the end of the file");
    *items = s->failure == CULET_OK ? s->at : NULL;
    if (*items) {
        s->at += round_up(count * size, 4);
        s->left -= round_up(count * size, 4);
    }
}

void stream_value(stream *s, void *value, size_t bytes)
{
    const void *found = value;
    stream_array(s, &found, 1, bytes);
    if (!found)
        memset(value, 0, bytes);
    else if (found != value)
        memcpy(value, found, bytes);
}

void stream_section(stream *s, const char *tag)
{
    char letters[4];
    memcpy(letters, tag, sizeof letters);
    s->section = tag;
    STREAM(s, letters);
    stream_expect(s, memcmp(letters, tag, sizeof letters) == 0, "it does not start here");
}

void stream_flag(stream *s, bool *flag)
{
    uint32_t word = s->out && *flag;
    STREAM(s, word);
    *flag = word != 0;
}

void stream_text(stream *s, const char **text)
{
    uint32_t size = s->out ? (uint32_t)strlen(*text) + 1 : 0;
    const void *bytes = *text;
    STREAM(s, size);
    stream_array(s, &bytes, size, 1);
    stream_expect(s, size > 0 && bytes && ((const char *)bytes)[size - 1] == 0,
                  "a text has no end");
    *text = s->failure == CULET_OK ? bytes : "";
}
