#include "trajectory/columns.h"

#include <inttypes.h>
#include <string.h>

#define TUM_COLUMNS "time tx ty tz qx qy qz qw"

// A field's letters and digits in lower case, before and within its brackets: "p_RS_R_x [m]" has
// "prsrx" and "m".
typedef struct label {
    char name[64], unit[64];
} label;

static label label_of(const char *field)
{
    label made = {0};
    char *part = made.name;
    for (; *field; field++) {
        char c = (char)(*field >= 'A' && *field <= 'Z' ? *field - 'A' + 'a' : *field);
        size_t length = strlen(part);
        if (c == '[' || c == '(')
            part = made.unit;
        else if (((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) &&
                 length + 1 < sizeof made.name)
            part[length] = c;
    }
    return made;
}

// Whether `name` is one of the words. One that begins with * stands for any name that ends so.
static bool is_among(const char *name, size_t length, const char *words)
{
    for (size_t size; *words; words += size + (words[size] == ' ')) {
        bool is_ending = *words == '*';
        words += is_ending;
        size = strcspn(words, " ");
        if ((is_ending ? length >= size : length == size) &&
            memcmp(name + length - size, words, size) == 0)
            return true;
    }
    return false;
}

static bool is_named(const char *name, const char *words)
{
    return is_among(name, strlen(name), words);
}

static int column_of(const char *name)
{
    static const char axes[] = "xyzw";
    if (is_named(name, "t ts sec secs seconds *stamp stamps") || strncmp(name, "time", 4) == 0)
        return COLUMN_TIME;
    const char *axis = *name ? strchr(axes, name[strlen(name) - 1]) : NULL;
    if (!axis)
        return COLUMN_ABSENT;
    size_t stem = strlen(name) - 1;
    if (is_among(name, stem, "q qrs r *quat *quaternion ori *orientation rot *rotation"))
        return COLUMN_QX + (int)(axis - axes);
    if (*axis != 'w' &&
        (stem == 0 || is_among(name, stem, "t p prsr *pos *position trans *translation")))
        return COLUMN_TX + (int)(axis - axes);
    return COLUMN_ABSENT;
}

// Of the time, by a unit in brackets or at the end of its name.
static double ticks_of(const label *time)
{
    const char *unit = *time->unit ? time->unit : time->name;
    if (is_named(unit, "*ns *nsec *nanoseconds"))
        return 1e9;
    if (is_named(unit, "*us *usec *microseconds"))
        return 1e6;
    return is_named(unit, "*ms *msec *milliseconds") ? 1e3 : 0;
}

static bool may_lead_with_w(const label *l)
{
    return is_named(l->name, "w qw q0 q1 quat0 quat1 *wxyz") || is_named(l->unit, "w qw *wxyz") ||
           (is_named(l->name, "q quat") && is_named(l->unit, "0 1"));
}

trajectory_columns trajectory_read_header(const trajectory_fields *fields, uint64_t line,
                                          bool is_comment)
{
    trajectory_columns header = {.line = line};
    for (int i = 0; i < COLUMNS; i++)
        header.index[i] = COLUMN_ABSENT;
    int named = 0;
    bool has_twins = false, is_doubtful = false, is_colmap = false;
    for (size_t i = 0; i < fields->count && i < TRAJECTORY_MAX_FIELDS; i++) {
        label l = label_of(fields->text[i]);
        is_colmap |= is_named(l.name, "cameraid");
        is_doubtful |= may_lead_with_w(&l);
        // Brackets may also group names, as in "[qw qx qy qz]".
        if (!*l.name && column_of(l.unit) > COLUMN_TIME)
            memcpy(l.name, l.unit, sizeof l.name);
        // A unit that a blank parts from its name is no column.
        bool is_unit = !*l.name && *l.unit && header.count > 0;
        if (is_unit && header.index[COLUMN_TIME] == (int)header.count - 1)
            header.ticks_a_second = ticks_of(&l);
        if (is_unit)
            continue;
        int column = column_of(l.name), index = (int)header.count++;
        if (column == COLUMN_ABSENT)
            continue;
        if (header.index[column] != COLUMN_ABSENT) {
            has_twins |= column != COLUMN_TIME;
            continue;
        }
        header.index[column] = index;
        named += column != COLUMN_TIME;
        if (column == COLUMN_TIME)
            header.ticks_a_second = ticks_of(&l);
    }
    if (named == COLUMNS - 1 && !has_twins)
        header.kind = is_colmap ? HEADER_COLMAP : HEADER_NAMED;
    else if (is_doubtful || (!is_comment && header.count == COLUMNS))
        header.kind = HEADER_UNCLEAR;
    return header;
}

static const char *resemblance(size_t count)
{
    switch (count) {
    case 4:
        return "; it looks like a row of a matrix: save the matrices as a .npy";
    case 7:
        return "; it looks like a pose without its time, or with Euler angles";
    case 12:
        return "; it looks like a 3x4 matrix, as KITTI has: save a .npy of shape (N, 3, 4)";
    case 16:
        return "; it looks like a 4x4 matrix: save a .npy of shape (N, 4, 4)";
    default:
        return count > COLUMNS ? "; name them in a header, and the others are skipped; decimal "
                                 "commas need another separator"
                               : "";
    }
}

// Words around the names, as in "# Each line is time x y z ...", leave only their order to go by.
static bool take_order(trajectory_columns *columns, size_t count)
{
    const trajectory_columns header = *columns;
    bool has_time = header.index[COLUMN_TIME] != COLUMN_ABSENT;
    if (count != COLUMNS && (has_time || count != COLUMNS - 1))
        return false;
    for (int i = !has_time; i < COLUMNS; i++) {
        columns->index[i] = (int)count - 1;
        for (int k = 0; k < COLUMNS; k++)
            columns->index[i] -= header.index[k] > header.index[i];
    }
    columns->count = count;
    return true;
}

bool trajectory_settle_columns(trajectory_reader *reader, trajectory_columns *columns,
                               const trajectory_fields *pose)
{
    size_t count = pose->count;
    if (columns->kind == HEADER_COLMAP)
        return trajectory_fail(reader, "looks like the images of a COLMAP model, which must be "
                                       "named images.txt and have cameras.txt beside them");
    if (columns->kind == HEADER_NAMED)
        return trajectory_has_fields(pose, columns->count) || take_order(columns, count) ||
               trajectory_fail(reader, "has %zu values, and the header in line %" PRIu64 " has %zu",
                               count, columns->line, columns->count);
    if (count != COLUMNS)
        return trajectory_fail(reader, "has %zu value%s, not the 8 of `" TUM_COLUMNS "`%s", count,
                               count == 1 ? "" : "s", resemblance(count));
    if (columns->kind == HEADER_UNCLEAR) {
        reader->number = columns->line;
        return trajectory_fail(reader, "the header leaves the order of the columns unclear; name "
                                       "them `" TUM_COLUMNS "`, in the order that they have");
    }
    columns->count = count;
    for (int i = 0; i < COLUMNS; i++)
        columns->index[i] = i;
    return true;
}
