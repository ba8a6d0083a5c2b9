// Radiance pictures: lines of text, a blank one, the size, and then rows of red, green and blue
// bytes with a shared exponent.
#include "hdr/job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 128 };

typedef struct reader {
    const uint8_t *next, *end;
    import_failure *failure;
} reader;

static bool refuse(const reader *r, const char *cause)
{
    return import_fail(r->failure, CULET_ERROR_FORMAT, "%s", cause);
}

static bool has_bytes(const reader *r, size_t count)
{
    return (size_t)(r->end - r->next) >= count || refuse(r, "is cut off");
}

// Keeps the start of a long line.
static bool read_line(reader *r, char line[LINE_BYTES])
{
    const uint8_t *end = memchr(r->next, '\n', (size_t)(r->end - r->next));
    if (!end)
        return refuse(r, "is cut off");
    size_t length = end - r->next < LINE_BYTES ? (size_t)(end - r->next) : LINE_BYTES - 1;
    memcpy(line, r->next, length);
    line[length] = '\0';
    line[strcspn(line, "\r")] = '\0';
    r->next = end + 1;
    return true;
}

// Such as "-Y 512". Returns what follows, or NULL.
static const char *read_axis(const char *text, char axis, char *sign, int64_t *count)
{
    text += strspn(text, " ");
    if ((text[0] != '+' && text[0] != '-') || text[1] != axis)
        return NULL;
    char *end;
    *sign = text[0];
    *count = strtoll(text + 2, &end, 10);
    return end;
}

// The signs are those of Y and X, which grow upwards and to the right.
static bool read_header(reader *r, hdr_job *job, char signs[2])
{
    char line[LINE_BYTES] = "";
    do {
        if (!read_line(r, line))
            return false;
        if (strncmp(line, "FORMAT=", 7) == 0 && !strstr(line, "32-bit_rle_rgbe"))
            return import_fail(r->failure, CULET_ERROR_FORMAT,
                               "has the format %s; Culet reads 32-bit_rle_rgbe", line + 7);
    } while (*line);
    if (!read_line(r, line))
        return false;
    int64_t width, height;
    const char *rest = read_axis(line, 'Y', &signs[0], &height);
    if (!rest || !read_axis(rest, 'X', &signs[1], &width))
        return refuse(r, "does not give its size as in \"-Y 512 +X 1024\"");
    return hdr_allocate(job, width, height);
}

// One of the four bytes of each pixel, in runs and stretches.
static bool read_channel(reader *r, uint8_t *channel, size_t width)
{
    for (size_t x = 0; x < width;) {
        if (!has_bytes(r, 1))
            return false;
        bool is_run = *r->next > 128;
        size_t count = *r->next++ - (is_run ? 128 : 0);
        if (count == 0 || count > width - x)
            return refuse(r, "has a run that does not fit its row");
        if (!has_bytes(r, is_run ? 1 : count))
            return false;
        for (size_t i = 0; i < count; i++)
            channel[4 * x++] = r->next[is_run ? 0 : i];
        r->next += is_run ? 1 : count;
    }
    return true;
}

// Whole pixels, of which (1, 1, 1, n) repeats the last; each that follows it counts 256 times more.
static bool read_pixels(reader *r, uint8_t *row, size_t width)
{
    for (size_t x = 0, shift = 0; x < width; r->next += 4) {
        if (!has_bytes(r, 4))
            return false;
        bool repeats = x > 0 && memcmp(r->next, "\1\1\1", 3) == 0;
        size_t count = repeats ? (size_t)r->next[3] << shift : 1;
        if (count > width - x || (repeats && shift > 8))
            return refuse(r, "has a run that does not fit its row");
        for (; count > 0; count--, x++)
            memcpy(row + 4 * x, repeats ? row + 4 * (x - 1) : r->next, 4);
        shift = repeats ? shift + 8 : 0;
    }
    return true;
}

static bool read_row(reader *r, uint8_t *row, size_t width)
{
    if (!has_bytes(r, 4))
        return false;
    const uint8_t *mark = r->next;
    if (width < 8 || mark[0] != 2 || mark[1] != 2 || mark[2] >= 128)
        return read_pixels(r, row, width);
    if ((size_t)(mark[2] << 8 | mark[3]) != width)
        return refuse(r, "has a row of another width");
    r->next += 4;
    for (int i = 0; i < 4; i++)
        if (!read_channel(r, row + i, width))
            return false;
    return true;
}

bool hdr_read_radiance(hdr_job *job)
{
    reader r = {job->bytes, job->bytes + job->length, &job->failure};
    char signs[2] = {0};
    if (!read_header(&r, job, signs))
        return false;
    size_t width = job->width, height = job->height;
    uint8_t *row = calloc(width, 4);
    bool is_read = row || import_fail(r.failure, CULET_ERROR_MEMORY, "out of memory");
    for (size_t y = 0; row && y < height && (is_read = read_row(&r, row, width)); y++) {
        float *pixels = job->pixels + 3 * width * (signs[0] == '-' ? y : height - 1 - y);
        for (size_t x = 0; x < width; x++) {
            const uint8_t *rgbe = row + 4 * (signs[1] == '+' ? x : width - 1 - x);
            float step = rgbe[3] ? ldexpf(1, rgbe[3] - 136) : 0;
            for (int i = 0; i < 3; i++)
                pixels[3 * x + i] = (float)rgbe[i] * step;
        }
    }
    free(row);
    return is_read;
}
