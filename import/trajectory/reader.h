// Reads a file from start to end, as bytes or lines, and reports a failure with its place.
#ifndef CULET_IMPORT_TRAJECTORY_READER_H
#define CULET_IMPORT_TRAJECTORY_READER_H

#include "base/file.h"
#include "base/message.h"

enum { TRAJECTORY_MAX_LINE = 8192 };

// What the readers of one trajectory share. Only the first failure is kept.
typedef struct trajectory_status {
    culet_result result;
    culet_error *error;
} trajectory_status;

typedef struct trajectory_reader {
    trajectory_status *status;
    const char *path;
    const char *unit; // with `number`, the place of a failure, as in "line 3"; NULL for none
    uint64_t number;
    import_file file;
    uint64_t left; // bytes of the file
    size_t at, end;
    uint8_t buffer[16384];
} trajectory_reader;

typedef struct trajectory_line {
    char text[TRAJECTORY_MAX_LINE + 1];
    bool is_cut; // it went on, and the rest was skipped
} trajectory_line;

// Each returns false.
bool trajectory_fail_as(trajectory_reader *reader, culet_result code, const char *format, ...)
    IMPORT_PRINTF(3);
#define trajectory_fail(reader, ...) trajectory_fail_as(reader, CULET_ERROR_FORMAT, __VA_ARGS__)
bool trajectory_out_of_memory(trajectory_reader *reader);

static inline bool trajectory_is_ok(const trajectory_reader *reader)
{
    return reader->status->result == CULET_OK;
}

// Opens `path` of a reader that has nothing else but its `status`. Close it even if this fails.
bool trajectory_open(trajectory_reader *reader);
void trajectory_close(trajectory_reader *reader);

// Each fails if the file ends first.
bool trajectory_read(trajectory_reader *reader, void *bytes, size_t count);
bool trajectory_skip(trajectory_reader *reader, uint64_t count, size_t size);

// Of up to 8 bytes, and of 4 or 8. Each gives 0 after a failure.
uint64_t trajectory_read_unsigned(trajectory_reader *reader, size_t size, bool is_big_endian);
double trajectory_read_real(trajectory_reader *reader, size_t size, bool is_big_endian);

// Steps over a byte-order mark, and refuses UTF-16.
bool trajectory_begin_text(trajectory_reader *reader);

// Reads up to LF, CRLF or CR, and makes that line the place. False at the end, or after a failure.
bool trajectory_read_line(trajectory_reader *reader, trajectory_line *line);

// Refuses a line that was cut.
bool trajectory_check_line(trajectory_reader *reader, const trajectory_line *line);

#endif
