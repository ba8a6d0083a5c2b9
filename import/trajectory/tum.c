#include "trajectory/tum.h"

#include "trajectory/columns.h"
#include "trajectory/number.h"
#include "trajectory/pose.h"

#include <math.h>
#include <string.h>

// EuRoC and ROS count nanoseconds since 1970 without saying so. As seconds, this is 3e9 years.
#define LEAST_UNNAMED_NANOSECONDS 1e17

typedef struct table {
    trajectory_columns columns;
    bool is_settled;
    bool has_points, has_commas; // in its numbers
} table;

static bool is_number(const char *field)
{
    char text[64];
    snprintf(text, sizeof text, "%s", field);
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    return trajectory_parse_number(text, &(double){0});
}

// Rather than a title or a header. A first pose with a slip in it must not pass for one of those.
static bool is_pose(const trajectory_fields *fields)
{
    if (is_number(fields->text[0]))
        return true;
    size_t numbers = 0;
    for (size_t i = 1; i < fields->count && i < TRAJECTORY_MAX_FIELDS; i++)
        numbers += is_number(fields->text[i]);
    return 2 * numbers > fields->count;
}

static bool read_value(trajectory_reader *reader, table *t, const char *name, char *text,
                       double *value)
{
    char *comma = strchr(text, ',');
    t->has_commas |= comma != NULL;
    t->has_points |= strchr(text, '.') != NULL;
    if (t->has_commas && t->has_points)
        return trajectory_fail(reader,
                               "%s is \"%.40s\", and the numbers have both commas and points; "
                               "write decimal points, and nothing between thousands",
                               name, text);
    if (comma && is_number(text))
        *comma = '.';
    return trajectory_field_number(reader, name, text, value);
}

static bool read_pose(culet_trajectory *trajectory, trajectory_reader *reader, table *t,
                      const trajectory_fields *fields, culet_axes axes)
{
    static const char *const names[COLUMNS] = {"time", "tx", "ty", "tz", "qx", "qy", "qz", "qw"};
    if (!t->is_settled && !trajectory_settle_columns(reader, &t->columns, fields))
        return false;
    t->is_settled = true;
    if (!trajectory_has_fields(fields, t->columns.count))
        return trajectory_fail(reader, "has %zu value%s, and the poses before it have %zu",
                               fields->count, fields->count == 1 ? "" : "s", t->columns.count);
    double values[COLUMNS] = {[COLUMN_TIME] = NAN};
    for (int i = 0; i < COLUMNS; i++) {
        int index = t->columns.index[i];
        if (index != COLUMN_ABSENT &&
            !read_value(reader, t, names[i], fields->text[index], &values[i]))
            return false;
    }
    culet_trajectory_frame *frame = trajectory_add_frame(trajectory, reader);
    if (!frame)
        return false;
    double time = values[COLUMN_TIME], ticks = t->columns.ticks_a_second;
    frame->seconds = time / (ticks > 0 ? ticks : time >= LEAST_UNNAMED_NANOSECONDS ? 1e9 : 1);
    return trajectory_compose(reader, &values[COLUMN_TX], &values[COLUMN_QX], frame->pose) &&
           trajectory_finish_pose(reader, axes, frame->pose);
}

// Whether the row is a title or a header. Files that were joined have headers among their poses.
static bool take_header(table *t, const trajectory_fields *fields, uint64_t line, bool is_comment)
{
    if (!is_comment && is_pose(fields))
        return false;
    trajectory_columns header = trajectory_read_header(fields, line, is_comment);
    if (t->is_settled ? header.kind < HEADER_NAMED : header.kind < t->columns.kind)
        return is_comment || !t->is_settled;
    t->columns = header;
    t->is_settled = false;
    return true;
}

bool trajectory_read_tum(culet_trajectory *trajectory, trajectory_reader *reader, culet_axes axes)
{
    if (!trajectory_begin_text(reader))
        return false;
    table t = {0};
    trajectory_line line;
    trajectory_fields fields;
    while (trajectory_read_line(reader, &line)) {
        // A spreadsheet puts a comment in quotes, if it quotes anything.
        char *start = line.text + strspn(line.text, " \t\"");
        bool is_comment =
            trajectory_begins_comment(start) || *start == '%' || strncmp(start, "//", 2) == 0;
        if (is_comment)
            memset(start, ' ', strspn(start, "#%/"));
        else if (*start == '{')
            return trajectory_fail(reader, "looks like JSON, which must have nothing before it");
        else if (!trajectory_check_line(reader, &line))
            return false;
        trajectory_split(line.text, &fields);
        if (fields.count > 0 && !take_header(&t, &fields, reader->number, is_comment))
            read_pose(trajectory, reader, &t, &fields, axes);
    }
    reader->unit = NULL;
    if (trajectory->count == 0)
        trajectory_fail(reader, "has no row of `time tx ty tz qx qy qz qw`, and is no .npy, "
                                "COLMAP model or transforms.json");
    return trajectory_is_ok(reader);
}
