#include "trajectory/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

bool trajectory_fail_as(trajectory_reader *reader, culet_result code, const char *format, ...)
{
    if (!trajectory_is_ok(reader))
        return false;
    char place[64] = "", cause[512];
    if (reader->unit)
        snprintf(place, sizeof place, "%s %" PRIu64, reader->unit, reader->number);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    reader->status->result = import_report(reader->status->error, code, reader->path, place, cause);
    return false;
}

bool trajectory_out_of_memory(trajectory_reader *reader)
{
    return trajectory_fail_as(reader, CULET_ERROR_MEMORY, "out of memory");
}

static bool fail_to_read(trajectory_reader *reader, const char *cause)
{
    return trajectory_fail_as(reader, CULET_ERROR_FILE, "%s", cause);
}

bool trajectory_open(trajectory_reader *reader)
{
    const char *cause = import_file_open(&reader->file, reader->path);
    if (cause || fseek(reader->file.stream, 0, SEEK_SET) != 0)
        return fail_to_read(reader, cause ? cause : strerror(errno));
    reader->left = reader->file.size;
    return true;
}

void trajectory_close(trajectory_reader *reader)
{
    import_file_close(&reader->file);
}

// ---- Bytes --------------------------------------------------------------------------------------

static bool refill(trajectory_reader *reader)
{
    if (reader->left == 0)
        return false;
    FILE *stream = reader->file.stream;
    reader->at = 0;
    reader->end = reader->left < sizeof reader->buffer ? reader->left : sizeof reader->buffer;
    if (fread(reader->buffer, 1, reader->end, stream) == reader->end)
        return true;
    reader->left = reader->end = 0;
    return fail_to_read(reader,
                        ferror(stream) ? strerror(errno) : "became shorter while it was read");
}

static int peek(trajectory_reader *reader)
{
    return reader->at < reader->end || refill(reader) ? reader->buffer[reader->at] : EOF;
}

static int take(trajectory_reader *reader)
{
    int byte = peek(reader);
    if (byte != EOF) {
        reader->at++;
        reader->left--;
    }
    return byte;
}

static bool has_left(trajectory_reader *reader, uint64_t count, size_t size)
{
    return count <= reader->left / size ? trajectory_is_ok(reader)
                                        : trajectory_fail(reader, "is cut off");
}

bool trajectory_read(trajectory_reader *reader, void *bytes, size_t count)
{
    if (!has_left(reader, count, 1))
        return false;
    for (size_t i = 0; i < count; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)take(reader);
    return trajectory_is_ok(reader);
}

bool trajectory_skip(trajectory_reader *reader, uint64_t count, size_t size)
{
    if (!has_left(reader, count, size))
        return false;
    uint64_t bytes = count * size, buffered = reader->end - reader->at;
    reader->left -= bytes;
    reader->at += bytes < buffered ? bytes : buffered;
    // A long has 32 bits on Windows.
    for (uint64_t done = buffered, step; done < bytes; done += step) {
        step = bytes - done < INT32_MAX ? bytes - done : INT32_MAX;
        if (fseek(reader->file.stream, (long)step, SEEK_CUR) != 0)
            return fail_to_read(reader, strerror(errno));
    }
    return true;
}

uint64_t trajectory_read_unsigned(trajectory_reader *reader, size_t size, bool is_big_endian)
{
    uint8_t bytes[8];
    uint64_t value = 0;
    if (trajectory_read(reader, bytes, size))
        for (size_t i = 0; i < size; i++)
            value = value << 8 | bytes[is_big_endian ? i : size - 1 - i];
    return value;
}

double trajectory_read_real(trajectory_reader *reader, size_t size, bool is_big_endian)
{
    uint64_t bits = trajectory_read_unsigned(reader, size, is_big_endian);
    float narrow;
    double wide;
    memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return size == sizeof narrow ? narrow : wide;
}

// ---- Text ---------------------------------------------------------------------------------------

bool trajectory_begin_text(trajectory_reader *reader)
{
    const uint8_t *head = reader->file.head;
    if (memcmp(head, "\xFF\xFE", 2) == 0 || memcmp(head, "\xFE\xFF", 2) == 0)
        return trajectory_fail(reader, "is UTF-16 text; save it as UTF-8");
    return memcmp(head, "\xEF\xBB\xBF", 3) != 0 || trajectory_skip(reader, 3, 1);
}

bool trajectory_read_line(trajectory_reader *reader, trajectory_line *line)
{
    if (!trajectory_is_ok(reader) || peek(reader) == EOF)
        return false;
    reader->unit = "line";
    reader->number++;
    line->is_cut = false;
    size_t length = 0;
    int byte;
    while ((byte = take(reader)) != EOF && byte != '\n' && byte != '\r') {
        if (byte == 0)
            return trajectory_fail(reader, "has a zero byte, so it is not UTF-8 text");
        if (length < TRAJECTORY_MAX_LINE)
            line->text[length++] = (char)byte;
        else
            line->is_cut = true;
    }
    if (byte == '\r' && peek(reader) == '\n')
        take(reader);
    line->text[length] = '\0';
    return trajectory_is_ok(reader);
}

bool trajectory_check_line(trajectory_reader *reader, const trajectory_line *line)
{
    return !line->is_cut ||
           trajectory_fail_as(reader, CULET_ERROR_LIMIT, "is longer than the limit of %d bytes",
                              TRAJECTORY_MAX_LINE);
}
