#include "trajectory/npy.h"

#include "trajectory/pose.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "\x93NUMPY"

enum { MAX_HEADER_BYTES = 10000 }; // as in NumPy

typedef struct array {
    char kind; // f, i or u
    size_t item_size;
    bool is_big_endian, is_fortran;
    uint64_t count, rows; // of matrices, and of each
} array;

bool trajectory_is_npy(const import_file *file)
{
    return memcmp(file->head, MAGIC, strlen(MAGIC)) == 0;
}

// The header is a dictionary of Python's. "" if it lacks the key.
static const char *value_of(const char *header, const char *key)
{
    const char *at = strstr(header, key);
    if (!at)
        return "";
    at += strlen(key);
    return at + strspn(at, "'\": ");
}

static bool read_type(trajectory_reader *reader, const char *type, array *a)
{
    if (*type == '[')
        return trajectory_fail(reader, "holds records, not numbers");
    int length = (int)strcspn(type, "'\"");
    if (length == 3 && strchr("<>|=", type[0])) {
        a->is_big_endian = type[0] == '>';
        a->kind = type[1];
        a->item_size = (size_t)(type[2] - '0');
        if (strchr("fiu", a->kind) && strchr(a->kind == 'f' ? "48" : "1248", type[2]))
            return true;
    }
    if (strncmp(type, "|O", 2) == 0)
        return trajectory_fail(reader, "holds pickled objects; save one array of numbers");
    return trajectory_fail(reader, "has the type %.*s; save it as float32 or float64",
                           length < 20 ? length : 20, type);
}

static bool read_shape(trajectory_reader *reader, const char *shape, array *a)
{
    uint64_t sizes[3];
    size_t rank = 0;
    const char *at = shape + 1 + strspn(shape + 1, " ");
    while (rank < 3 && *at >= '0' && *at <= '9') {
        char *end;
        sizes[rank++] = strtoull(at, &end, 10);
        at = end + strspn(end, "L, "); // Python 2 marks a long
    }
    if (*at == ')' && rank >= 2 && sizes[rank - 1] == 4) {
        a->count = rank == 3 ? sizes[0] : 1;
        a->rows = sizes[rank - 2];
        if (a->rows == 3 || a->rows == 4)
            return trajectory_check_count(reader, a->count, "frames");
    }
    int length = (int)strcspn(shape, ")");
    return trajectory_fail(reader, "has the shape %.*s), not (N, 4, 4), (N, 3, 4) or (4, 4)",
                           length < 60 ? length : 60, shape);
}

static bool read_header(trajectory_reader *reader, array *a)
{
    uint8_t start[8];
    if (!trajectory_read(reader, start, sizeof start))
        return false;
    int version = start[strlen(MAGIC)];
    if (version < 1 || version > 3)
        return trajectory_fail(reader, "is a .npy of version %d, and 1 to 3 are read", version);
    uint64_t size = trajectory_read_unsigned(reader, version == 1 ? 2 : 4, false);
    if (size > MAX_HEADER_BYTES)
        return trajectory_fail(reader, "its header is too long for an array of numbers");
    char header[MAX_HEADER_BYTES + 1] = "";
    if (!trajectory_read(reader, header, size))
        return false;

    const char *type = value_of(header, "descr"), *shape = value_of(header, "shape");
    const char *order = value_of(header, "fortran_order");
    a->is_fortran = *order == 'T';
    if (!*type || *shape != '(' || (*order != 'T' && *order != 'F'))
        return trajectory_fail(reader, "its header lacks descr, fortran_order or shape");
    return read_type(reader, type, a) && read_shape(reader, shape, a);
}

static double read_item(trajectory_reader *reader, const array *a)
{
    if (a->kind == 'f')
        return trajectory_read_real(reader, a->item_size, a->is_big_endian);
    uint64_t bits = trajectory_read_unsigned(reader, a->item_size, a->is_big_endian);
    uint64_t sign = a->kind == 'i' ? bits & UINT64_C(1) << (8 * a->item_size - 1) : 0;
    return sign ? -(double)(sign - (bits - sign)) : (double)bits;
}

bool trajectory_read_npy(culet_trajectory *trajectory, trajectory_reader *reader, culet_axes axes)
{
    array a = {0};
    if (!read_header(reader, &a))
        return false;
    uint64_t items = a.count * a.rows * 4;
    if (items * a.item_size > reader->left)
        return trajectory_fail(reader, "is cut off: its array has %" PRIu64 " of %" PRIu64 " bytes",
                               reader->left, items * a.item_size);
    if (items * a.item_size < reader->left)
        return trajectory_fail(reader, "goes on after its array; save all poses as one array");

    for (uint64_t i = 0; i < a.count; i++) {
        culet_trajectory_frame *frame = trajectory_add_frame(trajectory, reader);
        if (!frame)
            return false;
        frame->pose[15] = 1;
    }
    for (uint64_t i = 0; i < items; i++) {
        uint64_t matrix = a.is_fortran ? i % a.count : i / 4 / a.rows;
        uint64_t row = i / (a.is_fortran ? a.count : 4) % a.rows;
        uint64_t column = a.is_fortran ? i / a.count / a.rows : i % 4;
        trajectory->frames[matrix].pose[4 * column + row] = read_item(reader, &a);
    }
    reader->unit = "matrix";
    for (reader->number = 0; reader->number < a.count; reader->number++)
        if (!trajectory_finish_pose(reader, axes, trajectory->frames[reader->number].pose))
            return false;
    return trajectory_is_ok(reader);
}
